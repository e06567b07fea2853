#pragma once

#include "client/gateway/gateway.hpp"
#include "common/usage/usage.hpp"

// The options that `gateway` and `--share` have in common.
namespace hanji::cli {

/// As Endpoint::parse(), but the port cannot be left out.
Result<Endpoint> parse_host_and_port(std::string_view text);
Result<std::filesystem::path> parse_path(const std::string& text);

/// The usage must have --web already.
void add_gateway_options(Usage& usage, GatewaySettings& settings);

}  // namespace hanji::cli

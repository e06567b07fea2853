#pragma once

#include "client/guest/runtime.hpp"
#include "client/net/client.hpp"
#include "client/report/export_options.hpp"

// What guests do without a screen. These functions wait, so they run as Jobs.
namespace hanji::guest {

/// Joins the guest's room, and runs `work` there. After `stop`, nothing waits for the server.
Result<> with_client(Runtime& runtime, const Guest& guest, ClientOptions options,
                     const std::stop_token& stop, const std::function<Result<>(Client&)>& work);

enum class Invites : std::uint8_t { any, viewers_only };

/// Exports the guest's room, which must exist.
Result<std::string> export_for(Runtime& runtime, const Guest& guest, Invites accepted,
                               ExportOptions options, Losses& losses, const std::stop_token& stop);
Result<std::string> export_artwork(Runtime& runtime, Artwork artwork, ExportSettings settings,
                                   const std::stop_token& stop);

}  // namespace hanji::guest

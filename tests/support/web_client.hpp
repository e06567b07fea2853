#pragma once

#include <map>
#include <memory>

#include <boost/json/object.hpp>

#include "common/canvas/geometry.hpp"
#include "common/wire/address.hpp"

// Speaks to a gateway on loopback without a browser. Whatever fails throws.
namespace hanji {

using Headers = std::map<std::string, std::string>;

struct HttpReply {
    unsigned status = 0;
    Headers headers;
    std::string body;
};

HttpReply fetch(const Endpoint& gateway, const std::string& target, const Headers& headers = {});

/// Says what the page would say.
class PageClient {
public:
    /// The headers take the place of those that a browser would send.
    PageClient(const Endpoint& gateway, const std::string& room, const Headers& headers = {});
    ~PageClient();

    void send(const boost::json::array& message);
    void send_bytes(std::string_view message);
    void say_hello(const std::string& name, const std::string& token = "", Size screen = {80, 24});
    /// Says hello, and waits for the first frame.
    void join(const std::string& name, const std::string& token = "", Size screen = {80, 24});

    /// A download comes as the field "file", with its size.
    boost::json::object receive();
    /// Skips messages until one has the field, and returns its value as JSON.
    std::string await(std::string_view field, std::string_view part = "");
    /// Skips messages until the gateway closes the connection.
    void await_end();
    int descriptor() const;

private:
    struct Parts;
    std::unique_ptr<Parts> parts_;
};

}  // namespace hanji

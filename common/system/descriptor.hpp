#pragma once

#include <array>
#include <string>
#include <string_view>
#include <utility>

#include "common/base/result.hpp"

namespace hanji {

/// Owns a file descriptor.
class Descriptor {
public:
    Descriptor() = default;
    explicit Descriptor(int number) : number_(number) {}
    Descriptor(Descriptor&& other) noexcept : number_(other.release()) {}
    Descriptor& operator=(Descriptor&& other) noexcept {
        std::swap(number_, other.number_);
        return *this;
    }
    ~Descriptor();

    explicit operator bool() const { return number_ >= 0; }
    int get() const { return number_; }
    int release() { return std::exchange(number_, -1); }

private:
    int number_ = -1;
};

/// Raises this process's limit on open descriptors as far as it may.
void allow_many_descriptors();

/// Two connected stream sockets, which no other program inherits.
Result<std::array<Descriptor, 2>> make_socket_pair();

/// Whether any process, this one included, has locked a part of the file with fcntl().
bool has_record_lock(const Descriptor& file);

/// What errno says.
std::string system_error_text();

/// Waits for some bytes. None means the end.
Result<std::string> read_some(int descriptor);
Result<> write_all(int descriptor, std::string_view bytes);

}  // namespace hanji

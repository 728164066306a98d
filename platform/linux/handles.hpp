#pragma once

#include <fcntl.h>
#include <unistd.h>

#include <array>
#include <cerrno>
#include <memory>
#include <string>
#include <system_error>
#include <utility>

namespace detent::platform {

class Descriptor {
 public:
  explicit Descriptor(int fd = -1) : fd_{fd} {}
  Descriptor(Descriptor&& other) noexcept : fd_{std::exchange(other.fd_, -1)} {}
  Descriptor& operator=(Descriptor&&) = delete;
  ~Descriptor() {
    if (fd_ >= 0) close(fd_);
  }

  [[nodiscard]] int get() const { return fd_; }
  explicit operator bool() const { return fd_ >= 0; }

 private:
  int fd_;
};

template <auto Release>
struct Releaser {
  void operator()(auto* object) const { Release(object); }
};

// A C library's object, with the function that frees it.
template <class Object, auto Release>
using Owned = std::unique_ptr<Object, Releaser<Release>>;

[[noreturn]] inline void throw_errno(const std::string& what, int error = errno) {
  throw std::system_error{error, std::generic_category(), what};
}

// Neither end ever waits.
struct Pipe {
  static Pipe make() {
    std::array<int, 2> ends{};
    if (pipe2(ends.data(), O_NONBLOCK | O_CLOEXEC) != 0) throw_errno("a pipe cannot be made");
    return {Descriptor{ends[0]}, Descriptor{ends[1]}};
  }

  Descriptor out;
  Descriptor in;
};

}  // namespace detent::platform

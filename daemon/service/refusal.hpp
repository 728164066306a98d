#pragma once

#include <stdexcept>

namespace detent::service {

// The thing asked about does not exist.
class NotFound : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

// It exists, but what was asked makes no sense for it.
class Conflict : public std::runtime_error {
 public:
  using std::runtime_error::runtime_error;
};

}  // namespace detent::service

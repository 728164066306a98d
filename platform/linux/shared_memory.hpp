#pragma once

#include <sys/mman.h>

#include <new>

#include "platform/linux/handles.hpp"

namespace detent::platform {

// A value that this process shares with those that it forks. It should hold only atomics.
template <class Value>
class SharedMemory {
 public:
  SharedMemory() {
    void* page =
        mmap(nullptr, sizeof(Value), PROT_READ | PROT_WRITE, MAP_SHARED | MAP_ANONYMOUS, -1, 0);
    if (page == MAP_FAILED) throw_errno("memory cannot be shared");
    value_ = new (page) Value{};
  }
  SharedMemory(const SharedMemory&) = delete;
  SharedMemory& operator=(const SharedMemory&) = delete;
  ~SharedMemory() { munmap(value_, sizeof(Value)); }

  Value* operator->() const { return value_; }

 private:
  Value* value_ = nullptr;
};

}  // namespace detent::platform

#pragma once

#include <sys/types.h>

// Real-time priority, which a desktop grants through rtkit.
namespace detent::platform {

// rtkit serves only a process that the kernel will end if one of its real-time threads runs for
// 200 ms without sleeping. This sets that limit, which forked processes inherit.
void accept_real_time_limit();

// Returns whether it was granted. It can take some seconds.
bool ask_for_real_time(pid_t process, pid_t thread);

}  // namespace detent::platform

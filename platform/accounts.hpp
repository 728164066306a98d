#pragma once

#include <filesystem>

#include "input/socket_ends.hpp"

namespace detent::platform {

// Whether a program of this user has that socket open. On Linux, root and the owner of the data
// folder count as this user, since they can read the token anyway. A socket that has been closed,
// or not yet accepted, belongs to nobody.
bool is_own_socket(const input::SocketEnds& socket, const std::filesystem::path& data_folder);

}  // namespace detent::platform

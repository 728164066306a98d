#pragma once

#include <string>

namespace detent::test {

// The path of a file, given from tests/cases. Only cases.cpp knows where the checkout is, so the
// compiler's cache serves every other file in any checkout.
std::string case_path(const std::string& name);

}  // namespace detent::test

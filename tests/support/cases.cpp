#include "tests/support/cases.hpp"

namespace detent::test {

std::string case_path(const std::string& name) { return CASES "/" + name; }

}  // namespace detent::test

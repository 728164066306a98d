#pragma once

#include "input/time.hpp"
#include "store/sqlite.hpp"

namespace detent::store {

// Rows that could not be read. The days are those of the rows around them, where that tells.
struct Gap {
  std::string table;
  std::optional<input::LocalDay> from;
  std::optional<input::LocalDay> to;

  bool operator==(const Gap&) const = default;
};

struct Salvaged {
  std::int64_t rows = 0;
  std::vector<Gap> gaps;
};

// Gives the empty file `sound` the format of `damaged`, and every row that is not on a damaged
// page. `damaged` must be a copy, since it is changed.
Salvaged salvage(const std::filesystem::path& damaged, const std::filesystem::path& sound);

}  // namespace detent::store

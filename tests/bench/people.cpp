#include "tests/bench/people.hpp"

#include <algorithm>
#include <fstream>
#include <sstream>
#include <stdexcept>
#include <string>

#include "tests/support/recording.hpp"

namespace detent::bench {

using namespace std::chrono_literals;

std::map<int, Typing> load_typists(const std::filesystem::path& file) {
  std::ifstream rows{file};
  if (std::string header; !std::getline(rows, header))
    throw std::runtime_error{"cannot read " + file.string()};
  std::map<int, Typing> typists;
  int person = 0;
  double down_ms = 0;
  double hold_ms = 0;
  input::KeyCode key = 0;
  for (char comma = 0; rows >> person >> comma >> down_ms >> comma >> hold_ms >> comma >> key;) {
    const auto at = [](double ms) {
      return input::MonotonicTime{std::chrono::round<input::Duration>(ms * 1.0ms)};
    };
    typists[person].push_back({at(down_ms), key, true});
    typists[person].push_back({at(down_ms + hold_ms), key, false});
  }
  if (!rows.eof()) throw std::runtime_error{file.string() + " has a row that is not four numbers"};
  for (auto& [id, typing] : typists) std::ranges::stable_sort(typing, {}, &input::Keystroke::at);
  return typists;
}

std::map<int, std::vector<input::Event>> load_clickers(const std::filesystem::path& file) {
  std::ifstream rows{file};
  std::string row;
  if (!std::getline(rows, row)) throw std::runtime_error{"cannot read " + file.string()};
  std::map<int, std::string> texts;
  int person = 0;
  for (char comma = 0; rows >> person >> comma && std::getline(rows, row);)
    texts.try_emplace(person, "time_ms,type,value\n").first->second += row + '\n';
  if (!rows.eof()) throw std::runtime_error{file.string() + " has a row that names no person"};

  std::map<int, std::vector<input::Event>> clickers;
  for (const auto& [id, text] : texts)
    clickers[id] = test::Recording{std::istringstream{text}}.events;
  return clickers;
}

}  // namespace detent::bench

#pragma once

#include <filesystem>
#include <string>
#include <vector>

#include "input/event.hpp"
#include "recordings/dice.hpp"

namespace detent::bench {

using Events = std::vector<input::Event>;

struct Recording {
  std::string name;
  Events events;
  std::vector<Events>
      spells;  // of scrolling or clicking, cut at pauses of 2 s, each starting at time zero
};

// Every Detent recording in a folder, or one simulated recording when the path is empty.
std::vector<Recording> load_recordings(const std::filesystem::path& folder);

// Those of them that have such events, cut into spells.
std::vector<Recording> load_corpus(const std::filesystem::path& folder,
                                   input::EventType type = input::EventType::wheel);

// Endless scrolling, made of spells drawn at random with replacement.
class Resampler {
 public:
  Resampler(const std::vector<Events>& spells, std::uint64_t seed) : spells_{spells}, dice_{seed} {}

  Events next();

 private:
  const std::vector<Events>& spells_;
  recordings::Dice dice_;
  input::Duration elapsed_{};
};

}  // namespace detent::bench

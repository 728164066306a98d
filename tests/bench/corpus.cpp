#include "tests/bench/corpus.hpp"

#include <algorithm>
#include <fstream>

#include "recordings/simulator.hpp"
#include "tests/support/recording.hpp"

namespace detent::bench {
namespace {

using namespace std::chrono_literals;
using input::EventType;

constexpr input::Duration spell_pause = 2s;

void cut_into_spells(Recording& recording, EventType type) {
  input::MonotonicTime start;
  input::MonotonicTime previous;
  for (input::Event event : recording.events) {
    if (event.type != type) continue;
    const bool is_release = input::is_button(type) && event.value == 0;
    if (recording.spells.empty() || (event.at - previous >= spell_pause && !is_release)) {
      recording.spells.emplace_back();
      start = event.at;
    }
    previous = event.at;
    event.at -= start.time_since_epoch();
    recording.spells.back().push_back(event);
  }
}

Recording simulated_recording() {
  Recording recording{.name = "simulated"};
  recordings::Dice dice{1};
  for (int i = 0; i < 3000; ++i) {
    const Events spell = recordings::simulate_spell(input::MonotonicTime{i * 20s}, dice);
    recording.events.insert(recording.events.end(), spell.begin(), spell.end());
  }
  return recording;
}

Recording read_recording(const std::filesystem::path& path) {
  try {
    return {path.stem().string(), test::Recording{std::ifstream{path, std::ios::binary}}.events};
  } catch (const recordings::RecordingError& error) {
    throw std::runtime_error{path.string() + ": " + error.what()};
  }
}

}  // namespace

std::vector<Recording> load_recordings(const std::filesystem::path& folder) {
  std::vector<Recording> corpus;
  if (folder.empty()) {
    corpus.push_back(simulated_recording());
  } else {
    for (const auto& entry : std::filesystem::directory_iterator{folder}) {
      if (entry.path().extension() == ".csv") corpus.push_back(read_recording(entry.path()));
    }
  }
  std::ranges::sort(corpus, {}, &Recording::name);
  return corpus;
}

std::vector<Recording> load_corpus(const std::filesystem::path& folder, EventType type) {
  std::vector<Recording> corpus = load_recordings(folder);
  for (Recording& recording : corpus) cut_into_spells(recording, type);
  std::erase_if(corpus, [](const Recording& recording) { return recording.spells.empty(); });
  if (corpus.empty()) throw std::runtime_error{folder.string() + " has no .csv with such events"};
  return corpus;
}

Events Resampler::next() {
  const int last = static_cast<int>(spells_.size()) - 1;
  Events spell = spells_[static_cast<std::size_t>(dice_.whole(0, last))];
  for (input::Event& event : spell) event.at += elapsed_;
  elapsed_ = spell.back().at.time_since_epoch() + 2 * spell_pause;
  return spell;
}

}  // namespace detent::bench

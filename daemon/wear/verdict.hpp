#pragma once

#include <optional>
#include <string>

#include "input/connection.hpp"
#include "wear/faults.hpp"

// What Detent says about a part, and what it advises. Every page, the tray, the terminal and the
// report show these words, and have none of their own.
namespace detent::wear {

// The latest fix of a part, where that was a cleaning.
struct Cleaning {
  input::UtcTime at;
  input::LocalDay day;
  Tally before;
  Tally after;  // up to `uses_followed_after_fix`
};

// What bears on the words besides the part's health. A recording has none of it.
struct Circumstances {
  std::string device_name;
  input::LocalDay today;
  std::optional<input::LocalDay> warranty_end;

  std::optional<Cleaning> cleaning;
  bool is_owners_doing = false;  // they said so, and the part has got no worse since
  input::ConnectedBy connected_by{};
  bool blames_battery = false;  // most of the part's latest faults came while it was low
  std::string relief;           // what repair has done, where it hides every fault of the part
  bool overwhelms_repair = false;
};

struct Verdict {
  Part part;
  State state{};
  std::string headline;  // "The wheel is worn"
  std::string symptom;   // "about 1 scroll in 25 goes the wrong way", or empty
  std::string sentence;  // those two as whole sentences, with the device's name
  std::string meaning;
  std::string advice;                // the next step
  const FaultSpec* fault = nullptr;  // null unless the part needs fixing
  std::string relief;                // "Worn, and repaired: 17 jumps stopped today.", or empty
};

Verdict verdict_for(const Health& health, const Circumstances& circumstances = {});

// For a fault that the part had once, as in a closed alert.
Verdict past_verdict(Part part, State state, Origin origin, const FaultInUse& fault);

// What a state means for any part of this kind, where nothing else is known.
Verdict usual_verdict(Part part, State state);

}  // namespace detent::wear

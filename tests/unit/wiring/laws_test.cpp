// What holds after any sequence of use, tests, entries in the log, answers, merges, retirements,
// imports and damage. All input is simulated.

#include <fmt/format.h>

#include "recordings/chatter_faults.hpp"
#include "service/history/database_file.hpp"
#include "store/recovery.hpp"
#include "tests/support/requests.hpp"

namespace detent::test {
namespace {

// Two mice and a keyboard, and an owner who does things at random.
class AnyLife : public testing::TestWithParam<int>, public ApiComputer {
 protected:
  AnyLife()
      : ApiComputer{{mouse(1, {"1209:0001", "", "port 1"}), keyboard_at(2, {"1209:0002"}),
                     mouse(3, {"1209:0003"})}} {
    may_refuse_with = 409;
  }

  template <class Item>
  Item one_of(std::initializer_list<Item> items) {
    return items.begin()[dice.whole(0, static_cast<int>(items.size()) - 1)];
  }
  Json one_in(const Json& list) {
    return list.empty() ? Json{} : list[dice.whole(0, static_cast<int>(list.size()) - 1)];
  }
  store::DeviceId id_at(input::Handle handle) { return services->registry.id_of(handle).value(); }
  std::string route_of(input::Handle handle) { return fmt::format("/devices/{}", id_at(handle)); }

  void use() {
    if (dice.chance(0.3)) {
      return type(recordings::simulate_typing(loop.now(), 600, dice,
                                              one_of<input::KeyCode>({18, 57}), one_of({0.0, 0.3})),
                  2);
    }
    scroll(Timeline{}.clean(10 * dice.whole(1, 60)).glitches(one_of({0, 0, 5, 25})),
           one_of<input::Handle>({1, 1, 3}));
    if (dice.chance(0.3))
      services->batteries.on_level(id_at(1), {dice.whole(5, 40)}, loop.utc_now());
  }

  Json take_a_test() {
    const bool is_faulty = dice.chance(0.6);
    freezes = is_faulty;
    Timeline clicks;
    for (int i = 0; i < 10; ++i) clicks.click(200ms, 80ms);
    if (is_faulty) clicks.click(6ms, 8ms);
    switch (dice.whole(0, 3)) {
      case 0:
        return take("wheel", "free", Timeline{}.down(9, 150ms).up(is_faulty ? 1 : 0, 60ms),
                    one_of({6, 14}));
      case 1: return take("switches", "free", clicks, one_of({1, 6}));
      case 2: return take("polling", "mouse", Timeline{});
      default: break;
    }
    const Json lines = Json::array({{{is_faulty ? "dead" : "absent", one_of({"middle", "left"})}}});
    return call(
        "POST", "/checkups",
        Json{{"kind", "mouse"}, {"device_id", id_at(1)}, {"batch", 1}, {"steps", lines}}.dump());
  }

  // Returns the route that deletes the entry.
  std::string log_something(std::initializer_list<const char*> kinds) {
    const bool is_of_keys = dice.chance(0.3);
    const std::string notes = route_of(is_of_keys ? 2 : 1) + "/notes";
    const Json entry{{"kind", one_of(kinds)},
                     {"part", is_of_keys ? "keys" : one_of({"wheel", "wheel", "left"})},
                     {"text", fmt::format("Entry {}", ++entries)}};
    return notes + "/" + call("POST", notes, entry.dump())["id"].dump();
  }

  void choose_something() {
    const std::string device = route_of(one_of<input::Handle>({1, 2}));
    const Json alert = one_in(get("/alerts"));
    if (!alert.is_null() && dice.chance(0.6)) {
      call("PATCH", "/alerts/" + alert["id"].dump(),
           Json{{"status", one_of({"acknowledged", "snoozed", "open"})}}.dump());
    } else if (dice.chance(0.5)) {
      call("PATCH", device, Json{{"muted", dice.chance(0.5)}, {"name", one_of({"A", "B"})}}.dump());
    } else {
      const Json on{{"on", true}, {"strength", one_of({"gentle", "strong"})}};
      call("PATCH", device + "/repair", dice.chance(0.8) ? on.dump() : R"({"on": false})");
    }
  }

  void step() {
    loop.advance(dice.ms(4e6, 1e8));
    const int what = dice.whole(0, 19);
    if (what < 6) {
      use();
    } else if (what < 10) {
      take_a_test();
    } else if (what < 13) {
      log_something({"note", "cleaned", "replaced", "confirmed", "denied"});
    } else if (what < 16) {
      choose_something();
    } else if (what == 16) {
      call("POST", route_of(1) + "/replace");
    } else if (what == 17) {
      call("POST", route_of(1) + "/merge", Json{{"from", id_at(3)}}.dump());
    } else if (earlier.is_null()) {
      earlier = get("/export");
    } else {
      import(earlier);
    }
    loop.advance(10s);
  }

  // What every route about the devices' state answers.
  Json answers() {
    loop.advance(10s);
    Json all;
    for (const char* route : {"/alerts", "/checkups"}) all[route] = get(route);
    all["answer"] = get("/status")["answer"];
    all["summary"] = get("/status")["summary"];
    for (Json device : get("/devices")) {
      const std::string route = "/devices/" + device["id"].dump();
      device.erase("last_seen");
      all[route] = device;
      for (const char* more : {"/notes", "/trend?range=all", "/keys", "/battery"})
        all[route + more] = get(route + more);
    }
    for (const char* kind : {"wheel", "switches", "polling"}) {
      const Json listed = get(std::string{"/results?kind="} + kind);
      for (const Json& result : listed["results"])
        all["results"].push_back(get("/results/" + result["id"].dump())["answer"]);
    }
    return all;
  }

  // Without the entries that are retired and were never used.
  static Json in_use(Json all) {
    const Json whole = all;
    for (const auto& [route, answer] : whole.items()) {
      if (!answer.is_object() || !answer.value("retired", false)) continue;
      for (const char* more : {"", "/notes", "/trend?range=all", "/keys", "/battery"})
        all.erase(route + more);
    }
    return all;
  }

  // What the owner has chosen, and each part's totals.
  Json choices() {
    Json all;
    for (const Json& device : get("/devices")) {
      const Json& repair = device["repair"];
      all.push_back({device["id"], device["name"], device["muted"], device["retired"], repair["on"],
                     repair["strength"]});
    }
    for (const Json& alert : get("/alerts")) all.push_back({alert["id"], alert["status"]});
    for (const auto& [id, device] : services->registry.all())
      all.push_back(get(fmt::format("/devices/{}/notes", id)).size());
    return all;
  }

  Json counts() {
    Json all;
    for (const auto& [id, device] : services->registry.all()) {
      for (const char* part : {"wheel", "left", "keys"}) {
        const auto [uses, faults] =
            services->monitoring.wear_of(id).memory(wear::Part{part}).lifetime;
        all.push_back(
            {uses, faults,
             get(fmt::format("/devices/{}/trend?range=all&part={}", id, part))["points"]});
      }
    }
    return all;
  }

  static void expect_same(const Json& before, const Json& after, std::string_view what) {
    EXPECT_EQ(Json::diff(before, after).dump(), "[]")
        << what << "\nand back: " << Json::diff(after, before).dump();
  }

  static constexpr int steps = 14;
  recordings::Dice dice{static_cast<std::uint64_t>(GetParam())};
  Json earlier;
  int entries = 0;
};

TEST_P(AnyLife, ARestartChangesNoAnswerAndNorDoesAPlainNote) {
  for (int i = 0; i < steps && !HasFailure(); ++i) {
    step();
    const Json before = answers();
    call("DELETE", log_something({"note"}));
    if (i % 2 == 0) expect_same(before, answers(), "a note");
    restart();
    expect_same(before, answers(), "a restart");
  }
}

TEST_P(AnyLife, EveryUndoRestoresAllThatWasThere) {
  for (int i = 0; i < steps && !HasFailure(); ++i) {
    step();
    const Json before = answers();
    if (dice.chance(0.3)) {
      const std::string device = route_of(1);
      call("POST", device + "/replace");
      if (dice.chance(0.5)) restart();
      call("POST", device + "/restore", Json{{"merge", dice.chance(0.5)}}.dump());
      expect_same(in_use(before), in_use(answers()), "a new mouse");
    } else {
      const std::string entry =
          log_something({"cleaned", "replaced", "replaced", "confirmed", "denied"});
      if (dice.chance(0.5)) restart();
      call("DELETE", entry);
      expect_same(before, answers(), entry);
    }
  }
}

TEST_P(AnyLife, AnImportUndoesNoLaterChoiceAndIsInForceAtOnce) {
  ApiComputer other{plugged};
  for (int i = 0; i < steps / 2 && !HasFailure(); ++i) {
    step();
    const Json exported = get("/export");
    step();
    choose_something();
    const Json chosen = choices();
    import(exported);
    expect_same(chosen, choices(), "an earlier export");

    other.loop.advance(loop.now() - other.loop.now());
    other.import(get("/export"));
    other.loop.advance(10s);
    const auto shown_by = [&other] {
      other.get("/stored");  // which lets a relay report that it has started
      Json devices = other.get("/devices");
      for (Json& device : devices) device.erase("last_seen");
      return Json{devices, other.get("/alerts")};
    };
    const Json at_once = shown_by();
    other.restart();
    other.loop.advance(1s);
    expect_same(at_once, shown_by(), "a restart after an import");
  }
}

// Every row of every table, as text.
std::map<std::string, std::set<std::string>> rows_of(const std::filesystem::path& path) {
  store::Database db{path};
  std::map<std::string, std::set<std::string>> all;
  store::Rows tables = db.query(R"(
    SELECT tables.name, group_concat('quote(' || columns.name || ')', ' || char(32) || ')
    FROM sqlite_schema AS tables, pragma_table_info(tables.name) AS columns
    WHERE tables.type = 'table' AND tables.name NOT LIKE 'sqlite%' GROUP BY 1)");
  while (tables.next()) {
    const auto name = tables.take<std::string>();
    std::set<std::string>& rows = all[name];
    for (store::Rows one =
             db.query(fmt::format("SELECT {} FROM {}", tables.take<std::string>(), name));
         one.next();)
      rows.insert(one.take<std::string>());
  }
  return all;
}

TEST_P(AnyLife, RecoveryInventsNothingNamesEveryLossAndABackupFillsItIn) {
  for (int i = 0; i < steps; ++i) {
    step();
    if (i == steps / 2) services->journal.replace_stamp("", "a copied folder");
  }
  const Json original = counts();
  const Json backup = get("/export");
  const std::filesystem::path path = scratch.database();
  const std::filesystem::path sound = path.string() + ".sound";
  restart([&] { std::filesystem::copy_file(path, sound); });
  const auto before = rows_of(sound);
  const auto pages = static_cast<int>(std::filesystem::file_size(sound) / 1024);

  for (int page = dice.whole(0, 5); page < pages && !HasFailure(); page += 6) {
    SCOPED_TRACE(fmt::format("page {}", page));
    restart([&] {
      std::filesystem::remove(path);
      std::filesystem::copy_file(sound, path);
      std::fstream{path, std::ios::binary | std::ios::in | std::ios::out}.seekp(
          std::streamoff{1024} * page)
          << std::string(1024, '\0');
      const std::vector<store::Gap> gaps = store::recover(path, {}).salvaged.gaps;
      for (const auto& [table, rows] : rows_of(path)) {
        const bool is_named = std::ranges::count(gaps, table, &store::Gap::table) > 0;
        const std::set<std::string>& was = before.at(table);
        // A lost judge or device is made again, without a verdict or a name, for what is left of
        // it.
        const bool is_rebuilt =
            is_named && (table == "judges" || table == "devices" || table == "identities");
        const bool lost_its_alert =
            table == "evidence" && std::ranges::count(gaps, "alerts", &store::Gap::table) > 0;
        EXPECT_TRUE(is_rebuilt || lost_its_alert || std::ranges::includes(was, rows))
            << table << " has new rows";
        EXPECT_TRUE(is_named || rows.size() == was.size()) << table << " lost rows unnamed";
      }
    });
    import(backup);
    Json restored = counts();
    restored.erase(
        restored.begin() + static_cast<std::ptrdiff_t>(std::min(original.size(), restored.size())),
        restored.end());
    expect_same(original, restored, "the counts");
  }
}

INSTANTIATE_TEST_SUITE_P(Seeds, AnyLife, testing::Range(0, 3));
INSTANTIATE_TEST_SUITE_P(SlowlyMoreSeeds, AnyLife, testing::Range(3, 40));

}  // namespace
}  // namespace detent::test

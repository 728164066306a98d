#include "service/desktop/answer.hpp"
#include "store/evidence.hpp"
#include "tests/support/running.hpp"

namespace detent::test {
namespace {

using store::NoteKind;
using testing::HasSubstr;
using wear::Question;

class WheelQuestions : public Running {
 protected:
  // A weapon and back, or a worn wheel in short strokes.
  void play() {
    Timeline strokes;
    for (int i = 0; i < 20; ++i) strokes.pause(1500ms).down(2, 150ms).up(1, 150ms).down(1, 150ms);
    scroll(strokes);
    commit();
  }

  void choose(const std::string& label) {
    std::ranges::find(shown.at(0).actions, label, &platform::Action::label)->on_chosen();
    commit();  // runs the action
    commit();  // stores what it logged
  }
};

TEST_F(WheelQuestions, ItIsAskedOnceAndQuietlyAndIsNoAlert) {
  scroll(Timeline{}.clean(600));
  play();
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Does your wheel sometimes scroll the wrong way?");
  EXPECT_TRUE(shown[0].is_quiet);
  EXPECT_EQ(service::answer_from(services->overview).sentence, shown[0].title);
  EXPECT_THAT(services->overview.summary().text, HasSubstr("the wrong way?"));
  EXPECT_EQ(rows_in("alerts"), 0);
  EXPECT_EQ(wheel().score, 100);

  restart();
  loop.advance(24h);
  EXPECT_EQ(wheel().question, Question::open);
  play();
  EXPECT_EQ(shown.size(), 1);
}

TEST_F(WheelQuestions, ItWaitsForADesktopAndNeverNotifiesOfAMutedMouse) {
  has_desktop = false;
  play();
  has_desktop = true;
  service::Device device = services->registry.get(1);
  device.muted = true;
  services->device_actions.edit(device);
  loop.advance(10min);
  play();
  EXPECT_EQ(shown.size(), 0);
  EXPECT_EQ(wheel().question, Question::open);

  device.muted = false;
  services->device_actions.edit(device);
  loop.advance(10min);
  play();
  EXPECT_EQ(shown.size(), 1);
}

TEST_F(WheelQuestions, NoStandsForAYear) {
  play();
  choose("No, that is me");
  restart();
  loop.advance(std::chrono::days{360});
  play();
  EXPECT_EQ(wheel().question, Question::none);
  EXPECT_EQ(shown.size(), 1);

  loop.advance(std::chrono::days{6});
  play();
  EXPECT_EQ(wheel().question, Question::open);
  EXPECT_EQ(shown.size(), 2);
}

TEST_F(WheelQuestions, NoEndsWhenTicksThatNoHandMakesBeginToCome) {
  play();
  log(NoteKind::denied);
  for (int i = 0; i < 3; ++i) {
    EXPECT_EQ(wheel().question, Question::none) << i;
    scroll(Timeline{}.clean(100).pause(10min).glitches(1).pause(10min).clean(10));
  }
  EXPECT_EQ(rows_in("alerts"), 0);
  EXPECT_EQ(wheel().question, Question::open);
}

TEST_F(WheelQuestions, YesLetsRepairFilterTheWheelUntilItIsReplaced) {
  play();
  log(NoteKind::confirmed);
  services->repairs.turn_on(1, {repair::Strength::strong});
  restart();
  scroll(Timeline{}.clean(6000));
  commit();
  EXPECT_EQ(services->repairs.status(1).state, service::RepairState::working);
  EXPECT_EQ(services->repairs.status(1).strength, repair::Strength::strong);
  EXPECT_THAT(service::answer_from(services->overview).next_step,
              HasSubstr("Repair hides the fault"));
  EXPECT_EQ(wheel().score, 100);

  log(NoteKind::replaced);
  EXPECT_EQ(wheel().question, Question::none);
}

TEST_F(WheelQuestions, YesOutlastsACleaningOnlyWhileTheWheelStillMisbehaves) {
  play();
  log(NoteKind::confirmed);
  log(NoteKind::cleaned);
  EXPECT_EQ(wheel().question, Question::confirmed);
  scroll(Timeline{}.clean(5100));
  EXPECT_EQ(wheel().question, Question::none);
}

TEST_F(WheelQuestions, DeletingAnAnswerOpensTheQuestionAgain) {
  play();
  choose("No, that is me");
  const store::NoteId answer = services->device_actions.notes(1).front().id;
  await([&](const auto& done) { services->device_actions.delete_note(1, answer, done); });
  EXPECT_EQ(wheel().question, Question::open);
}

TEST_F(WheelQuestions, AnAnswerIsNoFixAndMayComeAfterTheMouseIsForgotten) {
  scroll(Timeline{}.clean(600));
  log(NoteKind::cleaned);
  play();
  log(NoteKind::confirmed);
  scroll(Timeline{}.clean(100));
  EXPECT_EQ(db().value<int>("SELECT uses_after FROM notes WHERE kind = 'cleaned'"), 180);

  services->device_actions.forget(1);
  choose("No, that is me");
  EXPECT_EQ(rows_in("notes"), 0);
}

class KeyQuestions : public testing::Test, public Computer {
 protected:
  static constexpr input::KeyCode backspace = 14;

  KeyQuestions()
      : Computer{
            {mouse(1, {"1209:0001", "", "port 1"}), keyboard_at(2, {"1209:0002", "", "port 2"})}} {}

  void hold_backspace() { type({{loop.now() + 1s, backspace, true}}, 2); }
  wear::Health keys() { return services->facts.health_of(2, wear::Part::keys); }
  void wait(input::Duration time) {
    loop.advance(time);
    commit();  // shows what is due
    commit();  // stores that it was shown
  }
};

TEST_F(KeyQuestions, AStuckKeyIsNoticedThoughNothingFollowsIt) {
  hold_backspace();
  wait(45s);
  EXPECT_EQ(keys().question, Question::none);
  wait(15s);
  ASSERT_EQ(shown.size(), 1);
  EXPECT_EQ(shown[0].title, "Does a key sometimes stick (Backspace)?");
  EXPECT_EQ(services->device_actions.notes(2).at(0).at.time_since_epoch() % 1h, 0s);
  restart();
  EXPECT_EQ(keys().question, Question::open);

  services->device_actions.add_note(
      {.device = 2, .part = wear::Part::keys, .kind = NoteKind::confirmed, .at = loop.utc_now()});
  EXPECT_THAT(service::answer_from(services->overview).sentence,
              HasSubstr("stays down: Backspace"));
}

TEST_F(KeyQuestions, AKeyIsNotStuckIfItsReleaseCouldNotBeRead) {
  hold_backspace();
  plug({plugged[0]});
  wait(10min);
  EXPECT_EQ(keys().question, Question::none);

  plug({plugged[0], keyboard_at(3, {"1209:0002", "", "port 2"})});
  type({{loop.now() + 1s, backspace, true}}, 3);
  services->registry.set_paused(true);
  services->monitoring.on_keys(3, std::vector<input::Keystroke>{{loop.now(), backspace, false}});
  services->registry.set_paused(false);
  wait(10min);
  EXPECT_EQ(keys().question, Question::none);
}

TEST_F(KeyQuestions, OneQuestionAWeekIsAskedAndANoCoversOnlyItsKind) {
  const auto stray_ticks = [this] {
    Timeline ticks;
    for (int i = 0; i < 10; ++i) ticks.up(1, 10s).down(1, 10s);
    scroll(ticks);
    wait(10min);
  };
  hold_backspace();
  wait(2min);
  stray_ticks();
  EXPECT_EQ(wheel().question, Question::open);
  restart();
  wait(std::chrono::days{6});
  stray_ticks();
  EXPECT_EQ(shown.size(), 1);
  wait(25h);
  stray_ticks();
  ASSERT_EQ(shown.size(), 2);
  EXPECT_EQ(shown[1].title, "Does your wheel sometimes scroll by itself?");
  EXPECT_EQ(store::latest_evidence(db(), 1, wear::Part::wheel, wheel().asks_about.kind, 8).size(),
            6);

  log(NoteKind::denied);
  wait(std::chrono::days{100});
  stray_ticks();
  for (int i = 0; i < 3; ++i) scroll(Timeline{}.clean(100).pause(10min).glitches(1).clean(10));
  EXPECT_EQ(wheel().question, Question::none);
  EXPECT_EQ(std::ranges::count_if(shown, [](const auto& one) { return one.title.ends_with('?'); }),
            2)
      << shown.back().title;

  Timeline starts;
  for (int i = 0; i < 6; ++i) starts.pause(3s).up(1, 1s).down(20, 190ms);
  scroll(starts);
  EXPECT_EQ(wheel().question, Question::open);
  EXPECT_EQ(wheel().asks_about.kind.name(), "starts_wrong");
}

}  // namespace
}  // namespace detent::test

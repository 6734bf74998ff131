// Generated scenarios give the same outputs on any number of ranks, in one leg or two.
#include "tests/mpi/ranks.h"
#include "tests/support/seeded.h"

namespace throng::test {
namespace {

using Json = nlohmann::json;

constexpr double kSeconds = 4;

// A square of two halves, with a door between them, and beyond it a platform across a gap.
class Generator {
 public:
  explicit Generator(Dice& dice) : dice_(dice), half_(dice.one_of({500, 900, 1500})) {}

  Json scenario() {
    Json json{{"duration", kSeconds},
              {"tick_rate", dice_.one_of({60, 30, 20})},
              {"level", level()},
              {"profiles", profiles()}};
    json["kill_z"] = -300;
    for (int i = dice_.whole(1, 6); i > 0; --i) json["characters"].push_back(individual());
    for (int i = dice_.whole(1, 3); i > 0; --i) json["crowds"].push_back(crowd());
    for (int i = dice_.whole(0, 2); i > 0; --i) json["sources"].push_back(source());
    if (dice_.chance(0.5))
      json["gates"].push_back({{"line", {{10, -150, 0}, {10, 150, 0}}}, {"rate", dice_.spread(0.5, 5)}});
    json["links"].push_back({{"kind", "jump"}, {"from", {half_ - 50, 0, 0}}, {"to", {half_ + 200, 0, 0}}});
    json["measures"] = {{{"name", "middle"}, {"line", {{-half_, 7, 0}, {half_, 9, 0}}}},
                        {{"name", "west"}, {"area", {{-half_, -half_, -10}, {0, half_, 100}}}}};
    return json;
  }

 private:
  static Json box(const Vec3d& low, const Vec3d& high) {
    return {{"box", {{low.x, low.y, low.z}, {high.x, high.y, high.z}}}};
  }
  Json point(double z = 0) { return {dice_.between(-half_, half_), dice_.between(-half_, half_), z}; }
  template <class... Names>
  const char* one_of(Names... names) {
    return std::array{names...}.at(static_cast<std::size_t>(dice_.whole(0, sizeof...(Names) - 1)));
  }

  Json level() {
    Json bodies{box({-half_, -half_, -20}, {half_, half_, 0}), box({0, 150, 0}, {20, half_ * 0.7, 250}),
                box({0, -half_, 0}, {20, -150, 250}), box({half_ + 120, -200, -20}, {half_ + 500, 200, 0})};
    for (int i = dice_.whole(0, 2); i > 0; --i) {
      Json& body = bodies.emplace_back(box({-150, -100, 0}, {150, 100, dice_.one_of({15, 200})}));
      body.update({{"position", point()},
                   {"velocity", {dice_.between(-300, 300), 0, 0}},
                   {"reverse_every", 1.5},
                   {"yaw_rate", dice_.one_of({0, 50})}});
    }
    return bodies;
  }

  Json profiles() {
    return {{"default", {{"walk_speed", dice_.one_of({150, 600})}}},
            {"avoider", {{"walk_speed", 200}, {"avoidance", true}, {"foot_ik", true}, {"locomotion", true}}},
            {"pedestrian", {{"preset", "pedestrian"}}},
            {"passer", {{"collide_characters", false}}},
            {"giant", {{"radius", 150}, {"half_height", 300}, {"mass", 5000}}},
            {"sprinter", {{"walk_speed", 6000}}}};
  }

  void add_journey(Json& group, bool may_follow) {
    const Json exit = box({half_ - 150, -half_, -10}, {half_, -half_ + 300, 100});
    const Json goals[] = {Json::array({exit}),
                          {exit, box({-half_, half_ - 200, -10}, {-half_ + 200, half_, 100})},
                          {{{"point", point()}}},
                          {{{"point", {half_ + 350, 0, 0}}}},
                          {{{"character", 0}}}};
    group["goals"] = goals[dice_.whole(0, may_follow ? 4 : 3)];
    if (dice_.chance(0.5)) group["on_arrival"] = "leave";
    if (dice_.chance(0.3))
      group["waypoints"].push_back({{"point", point()}, {"reach", 200}, {"wait", {{"min", 0}, {"max", 1}}}});
    if (dice_.chance(0.5)) group["speed"] = {{"mean", 150}, {"deviation", 40}, {"min", 80}, {"max", 300}};
    if (dice_.chance(0.3)) group["start_delay"] = {{"min", 0}, {"max", 1}};
  }

  Json surprise() {
    const double speed = dice_.spread(300, 30000);
    const Json commands[] = {{{"teleport", point(dice_.one_of({2, 200}))}},
                             {{"launch", {speed, -speed / 2, 300}}},
                             {{"velocity", {-speed, speed / 3, 0}}},
                             {{"jump", true}},
                             {{"crouch", true}}};
    Json command = commands[dice_.whole(0, 4)];
    command["at"] = dice_.between(0, kSeconds);
    return command;
  }

  Json individual() {
    Json json{{"position", point(2)}, {"profile", one_of("default", "pedestrian", "giant", "sprinter")}};
    if (dice_.chance(0.6)) {
      add_journey(json, individuals_ > 0);
      if (dice_.chance(0.5)) json["party"] = "family";
    } else {
      json["script"].push_back({{"move", {dice_.between(-1, 1), dice_.between(-1, 1), 0}}});
    }
    if (dice_.chance(0.5)) json["script"].push_back(surprise());
    ++individuals_;
    return json;
  }

  Json crowd() {
    Json json{{"count", dice_.whole(1, static_cast<int>(half_ * half_ / 12000))},
              {"profile", one_of("default", "avoider", "pedestrian", "pedestrian", "passer")}};
    if (dice_.chance(0.7)) {
      add_journey(json, true);
      if (dice_.chance(0.4)) json["party_size"] = {{"min", 1}, {"max", 4}};
    } else {
      json["wander"]["seed"] = dice_.whole(0, 99);
    }
    if (dice_.chance(0.3)) json["script"].push_back(surprise());
    return json;
  }

  Json source() {
    Json json{{"rate", dice_.spread(2, 200)},
              {"count", 60},
              {"profile", one_of("default", "pedestrian", "passer")},
              {"spawn", box({-250, -150, -10}, {-50, 150, 10})}};
    add_journey(json, true);
    return json;
  }

  Dice& dice_;
  double half_;
  int individuals_ = 0;
};

TEST_F(Ranks, AgreeOnGeneratedScenarios) {
  for_each_seed(8, [&](Dice& dice) {
    const Json scenario = Generator(dice).scenario();
    write("s.json", scenario.dump());
    const std::string run = "s.json --every 5 --columns all --seed " + std::to_string(dice.whole(0, 3));
    const std::vector<std::string> tables{"--people", "people.csv"};
    const auto ranks = [&] { return static_cast<int>(dice.one_of({2, 3, 7})); };
    const auto settings = [&] {
      return run + (dice.chance(0.2) ? " --backend scalar" : "") + " --threads " +
             std::to_string(dice.whole(1, 2));
    };
    const std::vector<std::string> outputs{"--out", "tracks.csv", "--people", "people.csv"};
    Outcome right = outcome_on(0, run, outputs);
    expect_same(outcome_on(ranks(), settings(), outputs), right);

    right.files.erase("tracks.csv");
    const int first = dice.chance(0.25) ? 0 : ranks();
    outcome_on(first,
               settings() + " --save half.snap --duration " + std::to_string(dice.between(0, kSeconds)),
               tables);
    expect_same(
        outcome_on(first > 0 && dice.chance(0.3) ? 0 : ranks(), settings() + " --resume half.snap", tables),
        right);
    if (HasFailure()) FAIL() << scenario.dump();
  });
}

}  // namespace
}  // namespace throng::test

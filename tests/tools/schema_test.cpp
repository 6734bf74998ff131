// Keeps docs/scenario.schema.json in step with the readers and the engine.
#include <fstream>
#include <map>
#include <nlohmann/json.hpp>

#include "tests/tools/level_files.h"
#include "tools/names.h"
#include "tools/scenario/json_node.h"
#include "tools/scenario/scenario_reader.h"

namespace throng::test {
namespace {

using Json = nlohmann::json;
using testing::UnorderedElementsAreArray;

class Schema : public CommandTest {
 protected:
  const Json schema = Json::parse(std::ifstream(THRONG_SOURCE_DIR "/docs/scenario.schema.json"));
  const Json& definitions = schema.at("definitions");

  // Those that the reader allows in the object at `pointer`.
  std::vector<std::string> keys_read_at(const std::string& pointer) {
    Json scenario = Json::parse(R"({"duration": 1, "level": [], "crowds": [{"count": 1}]})");
    scenario[Json::json_pointer(pointer + "/no such key")] = 0;
    try {
      tools::read_scenario(write("s.json", scenario.dump()));
    } catch (const tools::UnknownKey& refusal) {
      return refusal.known;
    }
    return {};
  }
};

std::vector<std::string> keys_of(const Json& definition) {
  std::vector<std::string> keys;
  for (const auto& property : definition.at("properties").items()) {
    if (property.key() != "$schema") keys.push_back(property.key());
  }
  return keys;
}

TEST_F(Schema, HasTheKeysThatTheReadersTake) {
  const std::map<std::string, std::string> places{{"body", "/level/0"},
                                                  {"heightfield", "/level/0/heightfield"},
                                                  {"layers", "/level/0/layers"},
                                                  {"sphere", "/level/0/sphere"},
                                                  {"capsule", "/level/0/capsule"},
                                                  {"stairs", "/level/0/stairs"},
                                                  {"stairwell", "/level/0/stairwell"},
                                                  {"volume", "/volumes/0"},
                                                  {"link", "/links/0"},
                                                  {"area", "/areas/0"},
                                                  {"area_change", "/areas/0/script/0"},
                                                  {"profile", "/profiles/a"},
                                                  {"character", "/characters/0"},
                                                  {"crowd", "/crowds/0"},
                                                  {"source", "/sources/0"},
                                                  {"measure", "/measures/0"},
                                                  {"spawn", "/crowds/0/spawn"},
                                                  {"wander", "/crowds/0/wander"},
                                                  {"party_size", "/crowds/0/party_size"},
                                                  {"goal", "/crowds/0/goals/0"},
                                                  {"waypoint", "/crowds/0/waypoints/0"},
                                                  {"distribution", "/crowds/0/speed"},
                                                  {"log_normal", "/crowds/0/speed/log_normal"},
                                                  {"gate", "/gates/0"},
                                                  {"command", "/crowds/0/script/0"},
                                                  {"knock_back", "/crowds/0/script/0/knock_back"},
                                                  {"motion", "/crowds/0/script/0/source"}};
  EXPECT_THAT(keys_of(schema), UnorderedElementsAreArray(keys_read_at("")));
  for (const auto& [name, definition] : definitions.items()) {
    if (!definition.contains("properties")) continue;
    ASSERT_TRUE(places.contains(name)) << name;
    EXPECT_THAT(keys_of(definition), UnorderedElementsAreArray(keys_read_at(places.at(name)))) << name;
  }
}

TEST_F(Schema, HasEachProfileParameterWithItsRange) {
  const Json& listed = definitions.at("profile").at("properties");
  for (std::size_t i = 0; const throng_parameter* parameter = throng_get_parameter(i); ++i) {
    Json expected{{"type", "boolean"}};
    if (parameter->kind != THRONG_PARAMETER_SWITCH) {
      expected = {{"type", parameter->kind == THRONG_PARAMETER_COUNT ? "integer" : "number"},
                  {"minimum", parameter->least},
                  {"maximum", parameter->most}};
    }
    const Json entry = listed.value(parameter->name, Json::object());
    EXPECT_TRUE((entry.contains("anyOf") ? entry["anyOf"][0] : entry) == expected)
        << "it needs " << Json(parameter->name) << ": " << expected;
  }
}

TEST_F(Schema, HasTheWordsThatTheReadersTake) {
  const auto words_of = [&](const char* definition, const char* key) {
    return definitions.at(definition).at("properties").at(key).at("enum");
  };
  Json presets;
  while (const char* name = throng_get_preset(presets.size())) presets.push_back(name);
  EXPECT_EQ(words_of("profile", "preset"), presets);
  EXPECT_EQ(words_of("command", "mode"), Json(tools::kModeNames));
  EXPECT_EQ(words_of("command", "gait"), Json(tools::kGaitNames));
  EXPECT_EQ(words_of("command", "rotation_mode"), Json(tools::kRotationNames));
  EXPECT_EQ(words_of("command", "view_mode"), Json(tools::kViewNames));
  EXPECT_EQ(words_of("command", "leading_foot"), Json(tools::kFootNames));
  EXPECT_EQ(words_of("link", "kind"), Json(tools::kLinkNames));
  EXPECT_EQ(words_of("motion", "kind"), Json(tools::kMotionNames));
}

}  // namespace
}  // namespace throng::test

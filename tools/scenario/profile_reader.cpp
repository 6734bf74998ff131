#include "tools/scenario/profile_reader.h"

#include <throng/throng.hpp>

namespace throng::tools {
namespace {

void apply_preset(const JsonNode& preset, throng_profile_def& def) {
  std::vector<std::string_view> names;
  while (const char* name = throng_get_preset(names.size())) names.emplace_back(name);
  const Status set = Status::of(throng_set_preset, &def, throng_get_preset(preset.one_of("preset", names)));
  if (!set) preset.refuse(set.reason());
}

double read_value(const JsonNode& node, const throng_parameter& parameter) {
  if (parameter.kind == THRONG_PARAMETER_SWITCH) return node.boolean() ? 1 : 0;
  if (parameter.name != std::string_view("ignored_layers") || node.is_number())
    return node.number(parameter.least, parameter.most);
  std::uint32_t mask = 0;
  for (const JsonNode& layer : node.elements()) mask |= 1U << layer.whole_number(THRONG_MAX_LAYER);
  return mask;
}

}  // namespace

throng_profile_def read_profile(const JsonNode& entry) {
  std::vector<std::string_view> known{"preset"};
  for (std::size_t i = 0; throng_get_parameter(i) != nullptr; ++i)
    known.emplace_back(throng_get_parameter(i)->name);
  entry.allow_keys(known);

  throng_profile_def def = throng_default_profile_def();
  if (const auto preset = entry.find("preset")) apply_preset(*preset, def);
  for (std::size_t i = 0; const throng_parameter* parameter = throng_get_parameter(i); ++i) {
    const auto node = entry.find(parameter->name);
    if (!node) continue;
    const Status set = Status::of(throng_set_parameter, &def, parameter->name, read_value(*node, *parameter));
    if (!set) node->refuse(set.reason());
  }
  if (const Status checked = Status::of(throng_check_profile, &def); !checked) entry.refuse(checked.reason());
  return def;
}

}  // namespace throng::tools

// Checking the host's distributions.
#pragma once

#include "engine/api/boundary.h"

namespace throng::engine {

// Its values must lie from `least` to `most`.
inline void check_distribution(const throng_distribution_kind& kind, const throng_distribution& from,
                               const std::string& name, double least, double most) {
  constexpr double kLeastLogNormalMean = 1e-9;
  if (number_of(kind) > THRONG_DISTRIBUTION_LOG_NORMAL)
    throw Refusal("the kind of " + name + " must be normal or log-normal");
  const bool is_log_normal = kind == THRONG_DISTRIBUTION_LOG_NORMAL;
  require_within(name + ".least", from.least, is_log_normal ? 0 : least, most);
  require_within(name + ".most", from.most, from.least, most);
  require_within(name + ".deviation", from.deviation, 0, most);
  if (from.deviation == 0) return;
  require_within(name + ".mean", from.mean, from.least, from.most);
  if (is_log_normal) require_within(name + ".mean", from.mean, kLeastLogNormalMean, most);
}

}  // namespace throng::engine

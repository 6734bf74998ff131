#include "tools/scenario/distribution_reader.h"

#include "simd/powers.h"

namespace throng::tools {
namespace {

constexpr double kLeastSpread = 1e-6;  // of a deviation, a sigma, or a log-normal's values

// The mean and deviation of values whose natural logarithm has these.
std::pair<double, double> moments_of_log_normal(double mu, double sigma) {
  const double mean = exponential(mu + square(sigma) / 2);
  return {mean, mean * sqrt(exponential(square(sigma)) - 1)};
}

std::pair<double, double> read_log_normal(const JsonNode& node, double most) {
  constexpr double kMostLogarithm = 13;
  constexpr double kDeviationsToP99 = 2.3263478740408408;
  const auto has = [&](const char* one, const char* other) { return node.find(one) && node.find(other); };
  const bool is_pair = node.keys().size() == (node.find("shift") ? 3 : 2);
  if (is_pair && has("mean", "deviation"))
    return {node.require("mean").number(kLeastSpread, most),
            node.require("deviation").number(kLeastSpread, most)};
  if (is_pair && has("mu", "sigma")) {
    const double mu = node.require("mu").number(-kMostLogarithm, kMostLogarithm);
    return moments_of_log_normal(mu, node.require("sigma").number(kLeastSpread, kMostLogarithm));
  }
  if (!is_pair || !has("p1", "p99"))
    node.refuse(R"(needs exactly one pair: "mean" and "deviation", "mu" and "sigma", or "p1" and "p99")");
  const double first = node.require("p1").number(kLeastSpread, most);
  const double last = node.require("p99").number(kLeastSpread, most);
  if (last <= first) node.require("p99").refuse(R"(must be above "p1")");
  return moments_of_log_normal(logarithm(first * last) / 2, logarithm(last / first) / (2 * kDeviationsToP99));
}

// `min` and `max` are of the shifted values.
Distribution read_cut_log_normal(const JsonNode& node, double least, double most, Shift may_shift) {
  if (node.find("mean") || node.find("deviation"))
    node.refuse(R"(put "mean" and "deviation" inside "log_normal")");
  const JsonNode shape = node.require("log_normal");
  shape.allow_keys({"mean", "deviation", "mu", "sigma", "p1", "p99", "shift"});
  double shift = 0;
  if (const auto given = shape.find("shift")) {
    if (may_shift == Shift::kRefused)
      given->refuse(R"(applies only to the "start_delay" of a character or a crowd)");
    shift = given->number(0, most);
  }
  const auto [mean, deviation] = read_log_normal(shape, most);
  double low = max(least, shift);
  if (const auto given = node.find("min")) low = given->number(low, most);
  const double high = node.find("max") ? node.require("max").number(low, most) : most;
  if (mean < low - shift || mean > high - shift) {
    shape.refuse("has a mean of " + number_text(mean + shift) + ", which must be from " + number_text(low) +
                 " to " + number_text(high));
  }
  if (deviation > most)
    shape.refuse("has a deviation of " + number_text(deviation) + ", which must be at most " +
                 number_text(most));
  return {
      {low - shift, high - shift, mean, max(deviation, kLeastSpread)}, THRONG_DISTRIBUTION_LOG_NORMAL, shift};
}

}  // namespace

Distribution read_distribution(const JsonNode& node, double least, double most, Shift shift) {
  if (node.is_number()) return {{node.number(least, most), node.number(least, most), 0, 0}};
  node.allow_keys({"min", "max", "mean", "deviation", "log_normal"});
  if (node.find("log_normal")) return read_cut_log_normal(node, least, most, shift);
  throng_distribution values{node.require("min").number(least, most), 0, 0, 0};
  values.most = node.require("max").number(values.least, most);
  if (node.find("mean") || node.find("deviation")) {
    values.mean = node.require("mean").number(values.least, values.most);
    values.deviation = node.require("deviation").number(kLeastSpread, most);
  }
  return {values};
}

}  // namespace throng::tools

#include "collision/sweeper.h"

#include <algorithm>
#include <bit>

namespace throng::collision {
namespace {

// Pairs are decided once this many have gathered, so that they and their triangles stay in cache. It is no
// limit: the lists grow to hold all of one query's pairs.
constexpr std::size_t kPairsPerRound = 1024;

// In a cell with more triangles than this, a free region would be too small to pay for its survey.
constexpr std::uint32_t kMostSurveyed = 1024;

Box box_in(const Run::Boxes& columns, std::size_t i) {
  return {{columns[0][i], columns[1][i], columns[2][i]}, {columns[3][i], columns[4][i], columns[5][i]}};
}

void set_cell(Run& run, std::size_t i, const Cell& cell) {
  run.cells[i] = &cell;

  const auto& [low, high] = cell.reach;
  std::size_t column = 0;
  for (const float bound : {low.x, low.y, low.z, high.x, high.y, high.z}) run.reaches[column++][i] = bound;
}

bool has(std::uint64_t bits, std::size_t i) { return (bits >> i & 1U) != 0; }

}  // namespace

Sweeper::Sweeper(const Scenery& scenery, simd::Backend backend)
    : scenery_(scenery), kernels_(&collision_kernels(backend)) {}

// A run of queries takes each stage together, so that their cache misses overlap.
template <class Answer>
void Sweeper::run(std::span<const Query> queries, Answer* answers) {
  const bool has_moving = !scenery_.moving->empty();
  pairs_.count = 0;
  doubts_.clear();
  for (Answer& answer : std::span(answers, queries.size())) answer.miss();
  for (run_.first = 0; run_.first < queries.size(); run_.first += Run::kCapacity) {
    run_.count = std::min(Run::kCapacity, queries.size() - run_.first);
    const bool has_cells = scenery_.cells != nullptr;
    const Exceptions exceptions = has_cells ? find_cells(queries.data()) : Exceptions{UINT64_MAX, 0};
    if (has_cells) kernels_->notch(run_);
    for (std::size_t from = 0, to = 0; from < run_.count; from = to) {
      to = has_cells ? cull(queries.data(), from, exceptions.with_filter) : from + 1;
      for (std::size_t i = from; i < to && (has_moving || exceptions.without_cell != 0); ++i)
        nominate_the_rest<Answer>(queries, i, !has(exceptions.without_cell, i));
      if (pairs_.count >= kPairsPerRound) decide(queries.data(), answers);
    }
  }
  if (pairs_.count > 0) decide(queries.data(), answers);
  if constexpr (std::is_same_v<Answer, Hit>) {
    for (std::size_t i = 0; i < doubts_.size(); ++i) look_farther(queries[i], doubts_[i], answers[i]);
  }
}

std::uint64_t Sweeper::survey(std::span<const Query> strides, FreeRegion* const* regions, std::uint64_t* bare,
                              const Triangle* const* walls) {
  survey_.walls = walls;
  survey_.seeks_bare = bare != nullptr;
  run_.first = 0;
  run_.count = strides.size();
  const Exceptions exceptions = find_cells(strides.data());
  for (std::size_t i = 0; i < run_.count; ++i) {
    if (run_.cells[i]->count > kMostSurveyed) set_cell(run_, i, kNoCell);
  }
  const auto find_pairs = [&] {
    pairs_.count = 0;
    kernels_->notch(run_);
    for (std::size_t from = 0; from < run_.count;) from = cull(strides.data(), from, exceptions.with_filter);
  };
  kernels_->look_down(strides.data(), run_);
  find_pairs();
  kernels_->find_faces(strides.data(), run_, pairs_, survey_);
  find_pairs();
  const std::uint64_t found = kernels_->fit_regions(run_, pairs_, survey_, regions);
  for (std::size_t i = 0; bare != nullptr && i < run_.count; ++i)
    *bare |= std::uint64_t{survey_.bare_lengths[i] >= survey_.lengths[i]} << i;
  return found;
}

Sweeper::Exceptions Sweeper::find_cells(const Query* queries) {
  Exceptions exceptions;
  for (std::uint64_t unserved = kernels_->bound(queries, run_); unserved != 0; unserved &= unserved - 1) {
    const auto i = static_cast<std::size_t>(std::countr_zero(unserved));
    const Query& query = queries[run_.first + i];
    Asker& asker = *query.asker;
    const Box box = box_in(run_.boxes, i);
    const Cell* cell = &kNoCell;
    if (length_squared(query.delta) <= square(kLongestInCell) && asker.filter.sees_all_fixed()) {
      if (!asker.recent->reach.contains(box))
        asker.recent = &scenery_.cells->find(query.rough_origin(), box, draft_);
      cell = asker.recent;
    }
    set_cell(run_, i, *cell);
    if (cell == &kNoCell) exceptions.without_cell |= std::uint64_t{1} << i;
    if ((cell->layers & asker.filter.ignored_layers) != 0) exceptions.with_filter |= std::uint64_t{1} << i;
  }
  return exceptions;
}

// Culls for at least one query, and returns where it stopped.
std::size_t Sweeper::cull(const Query* queries, std::size_t from, std::uint64_t with_filter) {
  pairs_.make_room(run_.cells[from]->count);
  const auto unfiltered = static_cast<std::size_t>(std::countr_zero(with_filter >> from));
  if (unfiltered > 0) return kernels_->cull(run_, from, std::min(from + unfiltered, run_.count), pairs_);

  const std::size_t start = pairs_.count;
  kernels_->cull(run_, from, from + 1, pairs_);
  const Filter& filter = queries[run_.first + from].asker->filter;
  const Triangle** end =
      std::remove_if(pairs_.triangle + start, pairs_.triangle + pairs_.count, [&](const Triangle* triangle) {
        return !filter.admits(triangle->body, scenery_.body(triangle->body).traits().layer_bit);
      });
  pairs_.count = static_cast<std::size_t>(end - pairs_.triangle);
  return from + 1;
}

// What no cell holds: the moving bodies, and without a cell, the fixed ones.
template <class Answer>
void Sweeper::nominate_the_rest(std::span<const Query> queries, std::size_t index, bool has_cell) {
  const auto number = static_cast<std::uint32_t>(run_.first + index);
  const Query& query = queries[number];
  const Filter& filter = query.asker->filter;
  const bool of_fixed = !has_cell && filter.sees_fixed();
  const Clearing* clearing = has_cell ? clearing_around(*query.asker, box_in(run_.boxes, index)) : nullptr;
  const bool of_moving =
      !scenery_.moving->empty() && filter.sees_moving() && (clearing == nullptr || clearing->body != kNoBody);
  if (!of_fixed && !of_moving) return;
  if constexpr (std::is_same_v<Answer, Plumbs>) {
    candidates_.found.clear();
    if (of_fixed) scenery_.fixed->nominate(bounds_of(query), filter, candidates_);
    if (of_moving) scenery_.moving->nominate(bounds_of(query), filter, candidates_);
    add_candidates(number);
  } else if (const float horizon = nominate_sweep(query, number, of_fixed, of_moving, 0); horizon < 1) {
    doubts_.resize(queries.size());
    doubts_[number].horizon = horizon;
  }
}

float Sweeper::nominate_sweep(const Query& query, std::uint32_t number, bool of_fixed, bool of_moving,
                              float least) {
  Horizon horizon{1, least};
  candidates_.found.clear();
  const auto nominate = [&](std::uint32_t id) {
    const Body& body = scenery_.body(id);
    if (query.asker->filter.admits(id, body.traits().layer_bit)) body.nominate(query, horizon, candidates_);
  };
  const Box box = bounds_of(query);
  if (of_fixed) scenery_.fixed->for_each_near(box, nominate);
  if (of_moving) for_each_moving_near(*query.asker, box, nominate);
  add_candidates(number);
  return horizon.t;
}

void Sweeper::add_candidates(std::uint32_t number) {
  candidates_.put_in_order();
  pairs_.make_room(candidates_.found.size());
  for (const Candidate& candidate : candidates_.found) pairs_.add(candidate.triangle, number);
}

void Sweeper::decide(const Query* queries, Hit* hits) {
  kernels_->decide(queries, pairs_, hits, doubts_.empty() ? nullptr : doubts_.data());
  pairs_.count = 0;
}

void Sweeper::decide(const Query* queries, Plumbs* plumbs) {
  kernels_->decide_plumbs(queries, pairs_, plumbs);
  pairs_.count = 0;
}

// The guess is seldom out by much, so the whole sweep is the last resort.
void Sweeper::look_farther(const Query& query, Doubt doubt, Hit& hit) {
  constexpr float kFarther = 0.5F;  // cm
  const Filter& filter = query.asker->filter;
  for (bool is_last = false; doubt.clouds(hit); is_last = true) {
    const float least = is_last ? 1 : max(doubt.horizon, hit.t) + kFarther / length(query.delta);
    doubt = {nominate_sweep(query, 0, filter.sees_fixed(), filter.sees_moving(), least)};
    hit.miss();
    kernels_->decide(&query, pairs_, &hit, &doubt);
    pairs_.count = 0;
  }
}

template void Sweeper::run(std::span<const Query>, Hit*);
template void Sweeper::run(std::span<const Query>, Plumbs*);

}  // namespace throng::collision

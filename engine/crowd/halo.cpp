#include "engine/crowd/halo.h"

#include <bit>

#include "engine/errors/refusal.h"

namespace throng::engine {
namespace {

using collision::Box;

Box footprint_of(const PublishedRow& row) {
  const Vec3f across{row.capsule.radius, row.capsule.radius, 0};
  return Box{flat(row.rough_feet()) - across, flat(row.rough_feet()) + across}.padded(0);
}

bool is_somewhere(const Box& box) { return box.low.x <= box.high.x; }

Box widened(const Box& box, float margin) { return is_somewhere(box) ? box.padded(margin) : box; }

}  // namespace

void PublishedRows::set(std::size_t place, const Ghost& ghost) {
  const Vec3f feet = ghost.row.rough_feet();
  rows[place] = ghost.row;
  outlines[place] = {feet.x, feet.y, feet.z, feet.z + ghost.row.capsule.height};
  paces[place] = ghost.pace;
}

// A margin that a fast character has widened soon narrows again.
void Halo::expect_reach(float reach) {
  constexpr float kHeadroom = 1.25F, kDecay = 0.9F;
  margin_ = max(kHeadroom * reach, kDecay * margin_);
}

void Halo::bound_blocks(std::size_t blocks, jobs::Scheduler& scheduler) {
  block_bounds_.resize(blocks);
  scheduler.for_each(blocks, [&](std::size_t block, std::size_t /*worker*/) {
    Box box = collision::kNowhere;
    for (const Outline& own : std::span(published_.outlines).subspan(block * kBlockRows, kBlockRows)) {
      if (own.bottom < PublishedRow::kAbsent / 2) box = box.with({{own.x, own.y, 0}, {own.x, own.y, 0}});
    }
    block_bounds_[block] = box;
  });
  bounds_ = collision::kNowhere;
  for (const Box& box : block_bounds_) bounds_ = bounds_.with(box);
}

// There is a request from each rank. Returns what this one asked for.
jobs::List<Ghost> Halo::serve(std::span<const Request> requests) {
  jobs::List<jobs::List<Ghost>> outgoing(peers_.size());
  for (std::size_t rank = 0; rank < requests.size(); ++rank) {
    const auto& [wanted, known] = requests[rank];
    const Box near = widened(wanted, widest_radius_ + 1);
    if (rank == peers_.rank() || !near.overlaps(bounds_)) continue;
    for (std::size_t block = 0; block < block_bounds_.size(); ++block) {
      if (!near.overlaps(block_bounds_[block])) continue;
      for (std::size_t place = block * kBlockRows; place < (block + 1) * kBlockRows; ++place) {
        const Vec3f feet{published_.outlines[place].x, published_.outlines[place].y, 0};
        const PublishedRow& row = published_.rows[place];
        if (near.overlaps({feet, feet}) && row.role > 0 && wanted.overlaps(footprint_of(row)) &&
            !known.overlaps(footprint_of(row)))
          outgoing[rank].push_back({row, published_.paces[place]});
      }
    }
  }
  jobs::List<Ghost> arrivals;
  for (const jobs::List<Ghost>& some : peers_.deliver(outgoing))
    arrivals.insert(arrivals.end(), some.begin(), some.end());
  return arrivals;
}

// Kept lists name ghosts by their places, so a ghost that moved would outdate those around it.
void Halo::seat(std::span<const Ghost> arrivals) {
  if (ghosts_.size() > 4 * arrivals.size() + kBlockRows) {
    ghosts_.clear();
    seats_.clear();
  }
  std::ranges::fill(ghosts_, Ghost{});
  jobs::List<const Ghost*> unseated;
  for (const Ghost& ghost : arrivals) {
    if (const auto found = seats_.find(ghost.row.id); found != seats_.end()) {
      ghosts_[found->second] = ghost;
    } else {
      unseated.push_back(&ghost);
    }
  }
  std::erase_if(seats_, [&](const auto& seat) { return ghosts_[seat.second].row.role == 0; });
  std::uint32_t gap = 0;
  for (const Ghost* ghost : unseated) {
    while (gap < ghosts_.size() && ghosts_[gap].row.role > 0) ++gap;
    if (gap == ghosts_.size()) ghosts_.emplace_back();
    ghosts_[gap] = *ghost;
    seats_[ghost->row.id] = gap;
  }
}

std::span<const Ghost> Halo::exchange(const Own& own, jobs::Scheduler& scheduler) {
  bound_blocks(own.blocks, scheduler);
  widest_radius_ = own.widest_radius;
  fetched_ = asked_ = widened(bounds_, margin_);
  struct Notice {
    Box wanted;
    float fastest_pace;
  };
  jobs::List<Request> requests;
  fastest_pace_ = 0;
  for (const Notice& notice : peers_.poll(Notice{asked_, own.fastest_pace})) {
    requests.push_back({notice.wanted, collision::kNowhere});
    fastest_pace_ = max(fastest_pace_, notice.fastest_pace);
  }
  seat(serve(requests));
  return ghosts_;
}

void Halo::await_latecomers(std::size_t population) {
  constexpr std::size_t kMostLatecomers = 1 << 24;
  first_late_ = static_cast<std::uint32_t>(published_.rows.size());
  const std::size_t places = first_late_ + std::min(std::bit_ceil(population), kMostLatecomers);
  published_.rows.reserve(places);
  published_.outlines.reserve(places);
  published_.paces.reserve(places);
}

// It asks for a little more, so that a tick has few rounds of this. A long reach seldom lasts, so it does not
// become everyone's margin.
void Halo::fetch(const Box& box) {
  constexpr float kLeastSpare = 50, kMostSpare = 300;  // cm
  if (fetched_.contains(box)) return;
  const float beyond = largest_of(max(bounds_.low - box.low, box.high - bounds_.high));
  const float spare = clamp(beyond, kLeastSpare, kMostSpare);
  margin_ = max(margin_, 2 * spare);
  const Request request{box.padded(spare).with(fetched_), fetched_};
  const jobs::List<Ghost> arrivals = serve(peers_.poll(request));
  fetched_ = request.wanted;

  std::size_t place = published_.rows.size();
  if (place + arrivals.size() > published_.rows.capacity())
    throw Refusal("too many characters of other ranks came within reach in one step", THRONG_OUT_OF_MEMORY);
  published_.rows.resize(place + arrivals.size());
  published_.outlines.resize(place + arrivals.size());
  published_.paces.resize(place + arrivals.size());
  for (const Ghost& ghost : arrivals) {
    latecomers_.set(static_cast<std::uint32_t>(place - first_late_), footprint_of(ghost.row));
    published_.set(place++, ghost);
  }
}

bool Halo::end_tick() {
  for (;;) {
    const jobs::List<Request> requests = peers_.poll(Request{collision::kNowhere, collision::kNowhere});
    if (std::ranges::none_of(requests, is_somewhere, &Request::wanted)) break;
    serve(requests);
  }
  const bool had_latecomers = published_.rows.size() > first_late_;
  for (std::uint32_t number = 0; first_late_ + number < published_.rows.size(); ++number)
    latecomers_.erase(number);
  published_.rows.resize(first_late_);
  published_.outlines.resize(first_late_);
  published_.paces.resize(first_late_);
  return had_latecomers;
}

}  // namespace throng::engine

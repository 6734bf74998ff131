#include "mpi/shared_world.h"

#include <algorithm>
#include <iomanip>
#include <sstream>

#include "engine/api/boundary.h"
#include "engine/snapshot/migration.h"
#include "engine/snapshot/snapshot.h"
#include "engine/state/distribution.h"

namespace throng::mpi {
namespace {

using engine::Block;

// Characters change hands once any is this far (cm) over its border. Until then they only widen the halo.
constexpr double kMostOvershoot = 100;

// The borders move when the busiest rank has this much more than the mean, but not more often than this.
constexpr double kMostImbalance = 1.04;
constexpr std::uint64_t kTicksBetweenCuts = 30;

}  // namespace

SharedWorld::SharedWorld(throng_world& world, Communicator& communicator)
    : world_(world), communicator_(communicator), partition_(communicator) {
  world_.join(communicator, [this](const Vec3d& place) {
    return partition_.rank_at(from_above(place)) == communicator_.rank();
  });
}

void SharedWorld::divide(std::span<const Vec3d> places) {
  partition_.cut(places.size(), [&](std::size_t i) { return from_above(places[i]); });
  ticks_since_cut_ = 0;
}

void SharedWorld::name(World::Characters characters, std::span<const std::uint32_t> ids,
                       std::uint64_t next_id) {
  for (std::size_t i = 0; i < characters.size(); ++i)
    world_.characters().ref_of(characters[i])[&Block::id] = ids[i];
  world_.characters().set_next_id(next_id);
}

double SharedWorld::draw(throng_distribution_kind kind, const throng_distribution& distribution,
                         std::uint64_t seed, std::uint64_t index) const {
  return engine::draw(kind, distribution, seed, index);
}

bool SharedWorld::has_trespassers() const {
  for (std::size_t number = 0; number < world_.characters().block_count(); ++number) {
    const Block& block = world_.characters().block(number);
    const auto is_far_over = [&](std::size_t row) {
      return partition_.overshoot_of({block.feet.x[row], block.feet.y[row]}) > kMostOvershoot;
    };
    if (!engine::rows_where(block.count, is_far_over).empty()) return true;
  }
  return false;
}

std::optional<std::vector<tools::Regions::Move>> SharedWorld::plan_moves() {
  struct Load {
    double characters;
    bool has_trespassers;
  };
  if (ticks_++ == 0) traffic_before_ = communicator_.traffic();
  const engine::Characters& own = world_.characters();
  Load most{0, false};
  double mean = 0;
  for (const Load& load : communicator_.poll(Load{static_cast<double>(own.size()), has_trespassers()})) {
    most = {max(most.characters, load.characters), most.has_trespassers || load.has_trespassers};
    mean += load.characters / static_cast<double>(communicator_.size());
  }
  busiest_load_ += most.characters;
  mean_load_ += mean;

  const auto point_at = [&](std::size_t place) { return from_above(own.ref_at(place)[&Block::feet]); };
  const bool cuts = !ticks_since_cut_ ||
                    (++*ticks_since_cut_ >= kTicksBetweenCuts && most.characters > kMostImbalance * mean + 1);
  if (cuts) {
    partition_.cut(own.size(), point_at);
    ticks_since_cut_ = 0;
    ++cuts_;
  }
  if (!cuts && !most.has_trespassers) return std::nullopt;

  world_.count_population();  // a migrant needs its tables
  std::vector<Move> moves;
  for (std::size_t place = 0; place < own.size(); ++place) {
    if (partition_.overshoot_of(point_at(place)) <= 0) continue;
    if (const std::size_t rank = partition_.rank_at(point_at(place)); rank != communicator_.rank())
      moves.push_back({own.ref_at(place)[&Block::handle], rank});
  }
  return moves;
}

void SharedWorld::pack(throng_character character, jobs::Bytes& parcel) {
  engine::pack_migrant(world_.characters().ref_of(character), parcel);
}

throng_character SharedWorld::admit(std::span<const std::byte>& parcel) {
  return engine::admit_migrant(world_, parcel);
}

std::vector<throng_character> SharedWorld::saved_handles(World::Characters characters) {
  const std::uint32_t first = engine::first_saved_index(world_);
  std::vector<throng_character> handles;
  for (const throng_character character : characters)
    handles.push_back({first + world_.characters().ref_of(character).place(), 1});
  return handles;
}

std::vector<throng_character> SharedWorld::restore(
    const std::string& file, std::uint64_t size,
    const std::function<void(std::uint64_t, std::span<std::byte>)>& read) {
  try {
    return engine::restore_share(world_, size, read);
  } catch (const engine::Refusal& refusal) {
    throw tools::BadInput(file, refusal.what());
  }
}

std::string SharedWorld::describe() {
  const Traffic now = communicator_.traffic();
  const auto most_a_tick = [&](std::uint64_t Traffic::*count) {
    const jobs::List<std::uint64_t> counts = communicator_.poll(now.*count - traffic_before_.*count);
    return static_cast<double>(std::ranges::max(counts)) /
           static_cast<double>(std::max<std::uint64_t>(ticks_, 1));
  };
  std::ostringstream text;
  text << std::fixed << std::setprecision(2) << "  ranks       " << communicator_.size()
       << "; the busiest held " << (mean_load_ > 0 ? busiest_load_ / mean_load_ : 1)
       << " times the mean, and the borders moved " << tools::counted(cuts_, "time") << '\n'
       << std::setprecision(1)
       << "  traffic     a tick, at most for a rank: " << most_a_tick(&Traffic::bytes_sent) / 1e3
       << " kB out, " << most_a_tick(&Traffic::bytes_received) / 1e3 << " kB in, "
       << most_a_tick(&Traffic::messages) << " messages, " << most_a_tick(&Traffic::collective_calls)
       << " collective calls\n";
  return text.str();
}

}  // namespace throng::mpi

// One rank's part of a world: who belongs to it, and when the borders move.
#pragma once

#include "engine/world/world.h"
#include "mpi/partition.h"

namespace throng::mpi {

class SharedWorld : public tools::Regions {
 public:
  // Both must outlive this.
  SharedWorld(throng_world& world, Communicator& communicator);

  void divide(std::span<const Vec3d> places) override;
  [[nodiscard]] std::size_t rank_at(const Vec3d& place) const override {
    return partition_.rank_at(from_above(place));
  }

  void name(World::Characters characters, std::span<const std::uint32_t> ids, std::uint64_t next_id) override;
  [[nodiscard]] double draw(throng_distribution_kind kind, const throng_distribution& distribution,
                            std::uint64_t seed, std::uint64_t index) const override;

  std::optional<std::vector<Move>> plan_moves() override;
  void pack(throng_character character, jobs::Bytes& parcel) override;
  throng_character admit(std::span<const std::byte>& parcel) override;

  std::vector<throng_character> saved_handles(World::Characters characters) override;
  std::vector<throng_character> restore(
      const std::string& file, std::uint64_t size,
      const std::function<void(std::uint64_t, std::span<std::byte>)>& read) override;

  std::string describe() override;

 private:
  [[nodiscard]] bool has_trespassers() const;

  engine::World& world_;
  Communicator& communicator_;
  Partition partition_;
  std::optional<std::uint64_t> ticks_since_cut_;  // none if the regions do not follow these characters

  // Since the first tick began.
  std::uint64_t ticks_ = 0, cuts_ = 0;
  double busiest_load_ = 0, mean_load_ = 0;  // characters, summed over ticks
  Traffic traffic_before_;
};

}  // namespace throng::mpi

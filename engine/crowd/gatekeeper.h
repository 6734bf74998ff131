// The gates' part of the Constraints stage: a half-plane for whoever is near a gate and has no turn, and
// after the move, bids for the next turns. One for each thread.
#pragma once

#include <optional>

#include "engine/crowd/constraints.h"
#include "engine/crowd/gates.h"

namespace throng::engine {

class Gatekeeper {
 public:
  struct Moment {
    float seconds;
    std::optional<double> replayed_at;  // on the gates' clock, if the tick is a replay
  };

  explicit Gatekeeper(const Gates& gates) : gates_(gates) {}

  // Adds to the planes of `active` rows. `top_speed` is the most (cm/s) that each can reach in the tick.
  void hold_back(const Block& block, const RowSet& active, const Column<float>& top_speed,
                 const Moment& moment, Constraints& constraints);
  // After the move. It does nothing unless hold_back() came before.
  void end_move(Block& block, float seconds);

  // Since the last call of forget().
  [[nodiscard]] std::span<const GateBid> bids() const { return bids_; }
  void forget() {
    approaches_.clear();
    bids_.clear();
  }

 private:
  // A character that may reach a gate soon.
  struct Approach {
    std::uint32_t row, gate;
    Vec3d start;
    Vec2<double> wish;  // the way that it is trying to go, or zero
    double room;        // cm, at the start
    bool has_turn;
  };

  struct Limit {
    Vec2<float> toward;
    float room;
    std::uint32_t other, order;
  };

  void find_approaches(const Block& block, std::uint32_t row, double range, const Vec2<double>& wish,
                       const Moment& moment);
  void add_planes(std::size_t row, std::size_t rows, Constraints& constraints);
  void bid_for(const Block& block, std::span<const Approach> approaches, float seconds);

  const Gates& gates_;
  jobs::List<Approach> approaches_;  // of one block, in order of row and gate
  jobs::List<Limit> limits_;         // of one row
  jobs::List<GateBid> bids_;
};

}  // namespace throng::engine

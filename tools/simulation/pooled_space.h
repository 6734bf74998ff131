// The space that has been taken, when each of several processes keeps a share of the capsules. All make the
// same calls and get the same answers, which are those that one process would.
#pragma once

#include "jobs/peers.h"
#include "tools/simulation/taken_space.h"

namespace throng::tools {

class PooledSpace {
 public:
  explicit PooledSpace(jobs::Peers& peers) : peers_(peers) {}

  [[nodiscard]] jobs::Peers& peers() const { return peers_; }

  // For each place, 0 if it has room. That takes one round among the peers, so it pays to ask of many.
  std::vector<std::uint32_t> screen(std::span<const Vec3d> places, const throng_profile_def& profile);
  // Of a place that had room when it was last screened.
  [[nodiscard]] bool still_has_room(const Vec3d& feet, const throng_profile_def& profile) const {
    return recent_.has_room(feet, profile);
  }
  bool has_room(const Vec3d& feet, const throng_profile_def& profile);

  void take(const Vec3d& feet, const throng_profile_def& profile) { recent_.take(feet, profile); }
  [[nodiscard]] std::size_t size() const { return dealt_ + recent_.size(); }
  // Frees all but the first `count`.
  void keep_first(std::size_t count);
  // Until this, or the next screening, every peer keeps all that is taken.
  void deal();

 private:
  jobs::Peers& peers_;
  TakenSpace own_, recent_;
  std::size_t dealt_ = 0;  // in turn, from rank 0
};

}  // namespace throng::tools

// The Publish stage: everyone's row, and the grid over them.
//
// The grid has each character at a reference, which is within a slack of where it is. One who drifts farther,
// or arrives, becomes a stray with a new reference, and outdates the lists around it. When strays grow many,
// the grid is built again. So the work follows what has changed.
#pragma once

#include <memory>

#include "collision/box_index.h"
#include "engine/crowd/halo.h"
#include "engine/crowd/kernels.h"
#include "engine/state/characters.h"

namespace throng::engine {

class Crowd {
 public:
  // Without shortcuts it is the reference: it publishes everyone every time, and no list is kept.
  Crowd(simd::Backend backend, bool has_shortcuts)
      : kernels_(crowd_kernels(backend)), has_shortcuts_(has_shortcuts) {}

  // Until a profile needs it, it does nothing.
  void admit(const Profile& profile) {
    is_used_ = is_used_ || profile.crowd.role > 0 || profile.steers();
    has_layers_ = has_layers_ || profile.def.ignored_layers != 0;
  }
  // Whether anyone might pass through someone for its layer.
  [[nodiscard]] bool has_layers() const { return has_layers_; }
  [[nodiscard]] bool is_used() const { return is_used_; }
  [[nodiscard]] bool has_shortcuts() const { return has_shortcuts_; }

  // After this, publishing cannot fail for so many.
  void make_room(std::size_t characters, std::size_t threads);
  // Those who are marked as changed.
  void publish_changes(Characters& characters, jobs::Scheduler& scheduler) {
    publish(characters, scheduler, false);
  }
  // After everyone's tick. `has_looked` says that time passed, so that each has seen the rows that are
  // replaced.
  void publish_tick(Characters& characters, jobs::Scheduler& scheduler, bool has_looked);

  // For a world that several processes share. These two then come before and after each tick.
  void join(jobs::Peers& peers) { halo_ = std::make_unique<Halo>(peers, published_); }
  void publish_ghosts(std::size_t population, jobs::Scheduler& scheduler);
  void answer_peers();
  [[nodiscard]] bool is_ghost(std::uint32_t place) const { return place >= own_room_ * kBlockRows; }

  // After a tick that was cut short.
  void forget() { is_built_ = false; }

  [[nodiscard]] const CrowdKernels& kernels() const { return kernels_; }
  [[nodiscard]] const PublishedRow* rows() const { return published_.rows.data(); }
  [[nodiscard]] const Outline* outlines() const { return published_.outlines.data(); }
  // As in Reach.
  [[nodiscard]] const float* paces() const { return published_.paces.data(); }
  [[nodiscard]] float fastest_pace() const { return halo_ ? halo_->fastest_pace() : fastest_pace_; }
  [[nodiscard]] KeptLists& lists_of(std::size_t block) { return parts_[block].lists; }
  // Whether any of their rows has changed since everyone last looked.
  [[nodiscard]] bool are_stirred(const KeptLists::Blocks& blocks) const { return (blocks & stirred_).any(); }

  // Holds everyone who comes within this reach of a character, while both keep their references.
  [[nodiscard]] Cylinder surroundings_of(std::uint32_t place, float contact, float sight) const {
    const PublishedRow& own = published_.rows[place];
    return surroundings_of(references_[place / kBlockRows].feet[place % kBlockRows], own.capsule.radius,
                           own.standing_height, contact + slack_, sight + slack_);
  }
  // Holds everyone who is now within this reach of a capsule.
  [[nodiscard]] Cylinder surroundings_of(const Vec3f& feet, float radius, float height, float contact = 0,
                                         float sight = 0) const {
    const float margin = slack_ + 2 * rounding_near(feet, contact + sight + height);
    return {from_above(feet), radius + contact + margin, sight + margin, feet.z - contact - margin,
            feet.z + height + contact + margin};
  }

  // Calls `take(places)` with some at a time, each once and in no order, until it returns false. `largest`
  // gets a radius that none of them exceeds.
  template <class Take>
  bool search(const Cylinder& cylinder, Take take, float* largest = nullptr) const {
    bool goes_on = search_at_hand(cylinder, take, largest);
    if (!halo_ || !goes_on || halo_->covers(cylinder)) [[likely]]
      return goes_on;
    halo_->search_beyond(cylinder, [&](std::uint32_t place) {
      if (largest != nullptr) *largest = max(*largest, rows()[place].capsule.radius);
      goes_on = goes_on && take(std::span(&place, 1));
    });
    return goes_on;
  }
  // The same outside a tick, when no peer can be asked.
  template <class Take>
  bool search_at_hand(const Cylinder& cylinder, Take&& take, float* largest = nullptr) const {
    struct Searcher {
      const Crowd& crowd;
      Take& take;
      bool drain(Found& found) { return take(crowd.without_strays(found)); }
    } searcher{*this, take};
    Found found;
    found.drain = [](Found& full) { return static_cast<Searcher*>(full.context)->drain(full); };
    found.context = &searcher;
    found.count = 0;
    found.radius = 0;
    bool goes_on = kernels_.search(grid_.view(), cylinder, found) && searcher.drain(found);
    if (!stray_places_.empty()) {
      const Vec3f across = Vec3f{1, 1, 0} * max(cylinder.radius, cylinder.sight);
      strays_.for_each_overlapping({cylinder.centre.level() - across + kUp * cylinder.bottom,
                                    cylinder.centre.level() + across + kUp * cylinder.top},
                                   [&](std::uint32_t stray) {
                                     found.radius = max(found.radius,
                                                        published_.rows[stray_places_[stray]].capsule.radius);
                                     goes_on = goes_on && take(std::span(&stray_places_[stray], 1));
                                   });
    }
    if (largest != nullptr) *largest = found.radius;
    return goes_on;
  }

 private:
  static constexpr std::uint32_t kInGrid = UINT32_MAX;

  // For each block.
  struct Part {
    RowSet present;
    float fastest_pace, widest_radius;
    bool has_slowed;  // in its last publication
    Publication publication;
    Column<std::uint32_t> stray;  // its number among them, or kInGrid
    KeptLists lists;
  };

  void grow(std::size_t blocks, std::size_t threads);
  void publish(Characters& characters, jobs::Scheduler& scheduler, bool has_ticked);
  void publish_block(std::size_t number, Block* block, bool is_changed);
  RowSet note_identities(std::size_t number, const Block* block);
  void publish_ghost_block(std::size_t number, std::span<const Ghost> ghosts);
  [[nodiscard]] float widest_radius() const;
  void file_changes(jobs::Scheduler& scheduler);
  bool file_strays();
  void file_stray(std::uint32_t place);
  void outdate_lists_around(std::uint32_t place);
  void rebuild(jobs::Scheduler& scheduler);
  std::span<const std::uint32_t> without_strays(Found& found) const;

  const CrowdKernels& kernels_;
  bool has_shortcuts_, is_used_ = false, has_layers_ = false;
  PublishedRows published_;
  std::size_t own_room_ = 0, ghost_blocks_ = 0;  // the ghosts' blocks come after that many
  std::unique_ptr<Halo> halo_;                   // null unless the world is shared
  float fastest_pace_ = 0;
  std::vector<References> references_;
  std::vector<Part> parts_;
  std::size_t published_blocks_ = 0;
  std::vector<std::uint32_t> pending_;  // blocks
  KeptLists::Blocks stirred_;

  Grid grid_;
  bool is_built_ = false;
  float slack_ = 0;                              // cm
  float travel_ = 2;                             // of the quicker walkers in a tick, cm
  float widest_contact_ = 0, widest_sight_ = 0;  // of any kept list
  collision::BoxIndex strays_;
  std::vector<std::uint32_t> stray_places_;
};

}  // namespace throng::engine

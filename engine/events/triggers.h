// Regions that report who enters and leaves them. They read the characters after a step, and change none.
#pragma once

#include <compare>
#include <optional>

#include "collision/box_index.h"
#include "collision/pose.h"
#include "engine/events/reports.h"
#include "engine/state/characters.h"

namespace throng::engine {

struct Trigger {
  Vec3d half_size;
  double radius;
  std::uint32_t ignored_layers;
  collision::Pose pose, next;  // the step takes it from one to the other
  std::uint32_t number = 0;
};

class Triggers {
 public:
  // A character in a trigger.
  struct Visit {
    std::uint32_t index, generation, trigger;

    friend auto operator<=>(const Visit&, const Visit&) = default;
    static auto members(auto& v) { return std::tie(v.index, v.generation, v.trigger); }
  };

  struct State {
    struct Whereabouts {
      std::uint32_t number;
      collision::Pose pose, next;

      static auto members(auto& w) {
        return std::tie(w.number, w.pose.position, w.pose.rotation.axis, w.pose.rotation.cosine,
                        w.next.position, w.next.rotation.axis, w.next.rotation.cosine);
      }
    };
    std::vector<Whereabouts> triggers;
    jobs::List<Visit> visits;

    static auto members(auto& s) { return std::tie(s.triggers, s.visits); }
  };

  [[nodiscard]] bool are_idle() const { return triggers_.empty() && visits_.empty(); }
  [[nodiscard]] bool contains(std::uint32_t number) const { return place_of(number) < triggers_.size(); }

  std::uint32_t add(Trigger trigger);
  void remove(std::uint32_t number);
  void place(std::uint32_t number, const collision::Pose& pose);
  void aim(std::uint32_t number, const collision::Pose& pose);

  // After a step of `some`, or of everyone. `others_moved` says that the rest may have been carried or
  // pushed.
  void report_visits(const Characters& characters, std::optional<std::span<const CharacterRef>> some,
                     bool others_moved, jobs::Scheduler& scheduler, Reports& reports);

  [[nodiscard]] State state() const;
  // Triggers that have come or gone since stay as they are.
  void restore(State state);

 private:
  struct Sighting {
    Visit visit;
    bool is_inside;  // or it only passed through

    friend auto operator<=>(const Sighting&, const Sighting&) = default;
  };
  struct alignas(64) Sightings {
    jobs::List<Sighting> list;
  };

  [[nodiscard]] std::size_t place_of(std::uint32_t number) const;
  void renew_index();
  [[nodiscard]] bool are_near(const Block& block) const;
  void look_at(CharacterRef ref, bool has_moved, jobs::List<Sighting>& found) const;
  jobs::List<Sighting>& gather();
  void compare(const Characters& characters, std::span<const Sighting> seen, Reports& reports);

  std::vector<Trigger> triggers_;  // in order of number
  std::uint32_t last_number_ = 0;
  bool has_changed_ = false;

  collision::BoxIndex index_;  // by place among them
  std::uint32_t indexed_ = 0;
  jobs::List<Visit> visits_, next_visits_;  // in order
  jobs::List<Sightings> sightings_;         // by worker
  jobs::List<std::uint32_t> stepped_;       // the indices of `some`, in order
};

}  // namespace throng::engine

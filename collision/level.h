// A set of bodies, and the broad phase over them. A change costs the same however many there are.
#pragma once

#include "collision/body.h"
#include "collision/box_index.h"
#include "collision/query.h"
#include "collision/slots.h"

namespace throng::collision {

// Between changes, any number of threads may call the const members at once.
class Level {
 public:
  // Its bodies are numbered from `first_id`.
  explicit Level(std::uint32_t first_id = 0) : first_id_(first_id) {}

  std::uint32_t add(std::shared_ptr<const Shape> shape, const Vec3d& scale, const Pose& pose,
                    const BodyTraits& traits);
  void remove(std::uint32_t id);
  // Searches find the body anywhere in `reach`, which must hold it.
  void place(std::uint32_t id, const Pose& pose, const Box& reach);
  void set_surface(std::uint32_t id, const BodySurface& surface);
  // Lets the numbers of removed bodies be used again.
  void recycle() { bodies_.recycle(); }

  [[nodiscard]] bool empty() const { return index_.empty(); }
  // Until a body has had one of these, nobody need look.
  [[nodiscard]] bool has_had_solids() const { return has_had_solids_; }
  [[nodiscard]] bool has_had_surfaces() const { return has_had_surfaces_; }
  [[nodiscard]] const Body& operator[](std::uint32_t id) const { return bodies_[id - first_id_]; }
  // Null if there is none.
  [[nodiscard]] const Body* find(std::uint32_t id) const { return bodies_.find(id - first_id_); }
  // Calls `visit(id)` for each body, in order.
  template <class Visit>
  void for_each(Visit visit) const {
    for (std::uint32_t index = 0; index < bodies_.end(); ++index) {
      if (bodies_.find(index) != nullptr) visit(first_id_ + index);
    }
  }
  [[nodiscard]] std::uint32_t generation(std::uint32_t id) const {
    return bodies_.generation(id - first_id_);
  }

  [[nodiscard]] const Box& reach_of(std::uint32_t id) const { return index_.box_of(id - first_id_); }
  // Calls `visit(id)` for each body whose reach overlaps `box`, in no fixed order.
  template <class Visit>
  void for_each_near(const Box& box, Visit visit) const {
    index_.for_each_overlapping(box, [&](std::uint32_t index) { visit(first_id_ + index); });
  }

  // Appends at least the triangles that overlap `box`, in no fixed order. It gives up, and yields false,
  // rather than make more than `most` candidates.
  bool nominate(const Box& box, const Filter& filter, Candidates& candidates,
                std::size_t most = SIZE_MAX) const {
    bool fits = true;
    for_each_near(box, [&](std::uint32_t id) {
      const Body& body = (*this)[id];
      if (fits && filter.admits(id, body.traits().layer_bit)) fits = body.nominate(box, candidates, most);
    });
    return fits;
  }

  // True only if nothing overlaps `box`. Large boxes are cheap.
  [[nodiscard]] bool is_surely_empty(const Box& box) const;

 private:
  std::uint32_t first_id_;
  Slots<Body> bodies_;
  BoxIndex index_;
  bool has_had_solids_ = false, has_had_surfaces_ = false;
};

}  // namespace throng::collision

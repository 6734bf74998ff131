// Objects behind generational handles.
#pragma once

#include <cstdint>
#include <memory>
#include <vector>

namespace throng::collision {

template <class T>
class Slots {
 public:
  // The index that the next add() will use.
  [[nodiscard]] std::uint32_t next_index() const { return usable_ > 0 ? vacant_[usable_ - 1] : end(); }
  [[nodiscard]] std::uint32_t end() const { return static_cast<std::uint32_t>(slots_.size()); }

  std::uint32_t add(std::unique_ptr<T> object) {
    const std::uint32_t index = next_index();
    if (usable_ > 0) {
      vacant_[--usable_] = vacant_.back();
      vacant_.pop_back();
    } else {
      if (vacant_.capacity() <= slots_.size()) vacant_.reserve(2 * slots_.size() + 1);
      slots_.emplace_back();
    }
    slots_[index] = {std::move(object), slots_[index].generation + 1};
    return index;
  }

  // Never throws. The index is not used again until recycle(), so that whoever still names it can find out
  // first.
  void remove(std::uint32_t index) {
    slots_[index].object.reset();
    if (slots_[index].generation != UINT32_MAX) vacant_.push_back(index);
  }
  void recycle() { usable_ = vacant_.size(); }

  // Null if there is none.
  [[nodiscard]] T* find(std::uint32_t index) const {
    return index < end() ? slots_[index].object.get() : nullptr;
  }
  [[nodiscard]] T* find(std::uint32_t index, std::uint32_t generation) const {
    return index < end() && slots_[index].generation == generation ? find(index) : nullptr;
  }
  T& operator[](std::uint32_t index) const { return *slots_[index].object; }
  [[nodiscard]] std::uint32_t generation(std::uint32_t index) const { return slots_[index].generation; }

 private:
  struct Slot {
    std::unique_ptr<T> object;
    std::uint32_t generation = 0;
  };
  std::vector<Slot> slots_;
  std::vector<std::uint32_t> vacant_;  // the first `usable_` may be used again
  std::size_t usable_ = 0;
};

}  // namespace throng::collision

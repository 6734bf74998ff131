// All that a run keeps of one character beside the engine, as it goes into a file or to another process.
#pragma once

#include <throng/throng.h>

#include <string>

#include "jobs/peers.h"
#include "tools/measure/person.h"

namespace throng::tools {

struct Member {
  // The first mark is of arriving at its last goal. Then there is one for crossing each line.
  static constexpr std::size_t kArrived = 0, kFirstLine = 1;

  throng_character character{};  // none once it has left
  std::uint32_t id = 0;
  Vec3d spawn_place{};
  std::string marks{};  // 0 or 1 in each
  Person person{};

  [[nodiscard]] bool has_left() const { return character.generation == 0; }
};

// The bytes of one are its members in order, with no person unless the run records people.
struct MemberFormat {
  std::size_t marks;
  bool has_person;

  [[nodiscard]] std::size_t size() const {
    return sizeof(throng_character) + sizeof(std::uint32_t) + sizeof(Vec3d) + marks +
           (has_person ? sizeof(Person) : 0);
  }
  void append(Member member, jobs::Bytes& bytes) const {
    for_each_part(member, [&](std::span<std::byte> part) { jobs::append_bytes<std::byte>(bytes, part); });
  }
  // From the front of `bytes`, which must hold one.
  Member take(std::span<const std::byte>& bytes) const {
    Member member;
    for_each_part(member, [&](std::span<std::byte> part) {
      std::memcpy(part.data(), bytes.data(), part.size());
      bytes = bytes.subspan(part.size());
    });
    return member;
  }

 private:
  template <class Visit>
  void for_each_part(Member& member, Visit visit) const {
    const auto whole = [&](auto& value) { visit(std::as_writable_bytes(std::span(&value, 1))); };
    whole(member.character);
    whole(member.id);
    whole(member.spawn_place);
    member.marks.resize(marks);
    visit(std::as_writable_bytes(std::span(member.marks)));
    if (has_person) whole(member.person);
  }
};

}  // namespace throng::tools

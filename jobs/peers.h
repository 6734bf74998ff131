// The processes that share one world, each holding some of its characters. This class is a process on its
// own, and a transport overrides its two operations.
//
// Every operation is collective: all the peers call it, in the same order, and one thread at a time.
#pragma once

#include <cstdint>
#include <cstring>
#include <span>
#include <type_traits>

#include "jobs/list.h"

namespace throng::jobs {

using Bytes = List<std::byte>;

template <class T>
void append_bytes(Bytes& bytes, std::span<const T> values) {
  static_assert(std::is_trivially_copyable_v<T>);
  const std::span<const std::byte> more = std::as_bytes(values);
  bytes.insert(bytes.end(), more.begin(), more.end());
}

template <class Values>
void assign_bytes(Values& values, std::span<const std::byte> bytes) {
  values.resize(bytes.size() / sizeof values[0]);
  if (!values.empty()) std::memcpy(static_cast<void*>(values.data()), bytes.data(), bytes.size());
}

class Peers {
 public:
  Peers() = default;
  Peers(const Peers&) = delete;
  Peers& operator=(const Peers&) = delete;
  virtual ~Peers() = default;

  [[nodiscard]] std::size_t rank() const { return rank_; }
  [[nodiscard]] std::size_t size() const { return size_; }
  [[nodiscard]] bool is_alone() const { return size_ == 1; }

  // Gives each the bytes of all, in order of rank.
  virtual Bytes gather(std::span<const std::byte> own) { return {own.begin(), own.end()}; }
  // There is a parcel for each rank. Returns the one from each.
  virtual List<Bytes> exchange(List<Bytes> parcels) { return parcels; }

  // The rest are those two for lists of plain values.

  template <class Values>
  void pool(Values& values) {
    static_assert(std::is_trivially_copyable_v<typename Values::value_type>);
    if (!is_alone()) assign_bytes(values, gather(std::as_bytes(std::span(values))));
  }
  // One value from each.
  template <class T>
  List<T> poll(const T& own) {
    List<T> all{own};
    pool(all);
    return all;
  }
  bool any(bool own) { return total(own ? 1 : 0) > 0; }
  std::uint64_t total(std::uint64_t own) {
    sum(std::span(&own, 1));
    return own;
  }
  // Only those that are not zero are sent.
  template <class Whole, std::size_t kExtent>
  void sum(std::span<Whole, kExtent> counts) {
    if (is_alone()) return;
    struct Term {
      std::uint32_t index;
      Whole count;
    };
    List<Term> terms;
    for (std::uint32_t i = 0; i < counts.size(); ++i) {
      if (counts[i] != 0) terms.push_back({i, counts[i]});
      counts[i] = 0;
    }
    pool(terms);
    for (const Term& term : terms) counts[term.index] += term.count;
  }
  // `outgoing` has a list for each rank. Returns the one from each.
  template <class T>
  List<List<T>> deliver(const List<List<T>>& outgoing) {
    List<Bytes> parcels(size_);
    for (std::size_t rank = 0; rank < size_; ++rank) append_bytes<T>(parcels[rank], outgoing[rank]);
    parcels = exchange(std::move(parcels));
    List<List<T>> incoming(size_);
    for (std::size_t rank = 0; rank < size_; ++rank) assign_bytes(incoming[rank], parcels[rank]);
    return incoming;
  }

 protected:
  Peers(std::size_t rank, std::size_t size) : rank_(rank), size_(size) {}

 private:
  std::size_t rank_ = 0, size_ = 1;
};

}  // namespace throng::jobs

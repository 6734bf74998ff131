// What one of the host's queries finds among the characters.
#pragma once

#include <vector>

#include "engine/queries/character_tree.h"

namespace throng::engine {

collision::Capsule shape_of(const throng_query& query);
// A hit with nothing, after this share of the way.
throng_hit miss_of(const throng_query& query, double share);

class CharacterQueries {
 public:
  // The tree must be up to date. One for each thread.
  CharacterQueries(const Characters& characters, const CharacterTree& tree)
      : characters_(characters), tree_(tree) {}

  // Each one's first contact with a character, or a miss. `ignored` has one for each, or is null.
  void cast(std::span<const throng_query> queries, const throng_character* ignored, throng_hit* hits) const;

  // These two append in order of distance, then of id.
  void overlap(const throng_query& query, throng_character ignored, std::vector<throng_touch>& touches);
  struct Range {
    std::uint32_t most, ignored_layers;
    double distance;
  };
  void find_nearest(const Vec3d& point, const Range& range, throng_character ignored,
                    std::vector<throng_touch>& touches);

 private:
  struct Found {
    double distance;
    CharacterId id;
    CharacterRef ref;

    friend bool operator<(const Found& a, const Found& b) {
      return std::tie(a.distance, a.id) < std::tie(b.distance, b.id);
    }
  };

  template <class Score, class Visit>
  void search(throng_character ignored, const Score& score, float limit, const Visit& visit) const;
  void append_found(double per_distance, std::vector<throng_touch>& touches);

  const Characters& characters_;
  const CharacterTree& tree_;
  std::vector<Found> found_;
};

}  // namespace throng::engine

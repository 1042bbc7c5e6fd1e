#pragma once

#include "kernels/core/random.hpp"
#include "kernels/particles/stash.hpp"

namespace saltation {

/// Sums a hash of each grain and its stashed contacts: all that the next step depends on.
struct Digest {
  static constexpr auto name = "output.digest";

  Grains grains;
  Stash stash;
  Space space;
  std::uint64_t* total;

  SALTATION_HD void operator()(Index i, Step step) const {
    const Grain grain = grains.grain(i, step);
    const Body& body = grain.body;
    if (!body.spin.tag.live()) return;
    std::uint64_t contacts = 0;
    for (Index k = 0; k < grain.label.contacts; ++k) {
      const Contact contact = stash[grain.label.first_contact + k];
      contacts += with(with(contact.key, contact.history.sliding), contact.history.rolling);
    }
    std::uint64_t digest = combine(grain.label.id, contacts);
    digest = with(digest, space.wrapped(position_of(body.place, grain.label)));
    digest = with(with(digest, body.motion.velocity), body.spin.surface);
    digest = combine(with(digest, grain.remainder.linear), grain.remainder.angular);
    digest =
        with(digest, Vec3<Index>{body.place.radius, body.spin.tag.material(), grain.label.group});
    for (Index k = 0; k < grains.attached.hashed; ++k)
      digest = combine(digest, grains.attached.row(i)[k]);
    claim(total, digest);
  }

 private:
  template <class T>
  SALTATION_HD static std::uint64_t with(std::uint64_t digest, Vec3<T> v) {
    using Word = std::conditional_t<sizeof(T) == 4, std::uint32_t, std::uint64_t>;
    return combine(combine(combine(digest, bits_as<Word>(v.x)), bits_as<Word>(v.y)),
                   bits_as<Word>(v.z));
  }
};

}  // namespace saltation

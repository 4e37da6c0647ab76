#include "client/app/scene/light.hpp"

#include "client/app/scene/motion.hpp"

#include <array>

namespace stampede::scene {
namespace {

constexpr Light lightOf(const std::array<std::uint32_t, 10>& hex, float sunHeight, float night, bool plain = false) {
    using gfx::rgb;
    return {rgb(hex[0]), rgb(hex[1]), rgb(hex[2]), rgb(hex[3]), rgb(hex[4]), rgb(hex[5]), rgb(hex[6]),
            rgb(hex[7]), rgb(hex[8]), rgb(hex[9]), sunHeight,   night,       plain};
}

// clang-format off
//                                 zenith    sky       horizon   sun       cloud     mountains hills     woods     track     earth
constexpr Light day     = lightOf({0x3b93dc, 0x8fd3ee, 0xfff0cf, 0xfffbe8, 0xffffff, 0x86a6dc, 0x74b5bd, 0x58a88f, 0xf5d49a, 0x3f8f6e}, 1, 0);
constexpr Light evening = lightOf({0x5585d4, 0xf2bfa5, 0xffe29a, 0xfff6d0, 0xfff0dc, 0xb98bb8, 0xc48b8c, 0xa3776f, 0xf5c184, 0x7d6250}, 0.62F, 0);
constexpr Light sunset  = lightOf({0x33296e, 0xb5528f, 0xffa860, 0xffe9b0, 0xf59a9a, 0x7f4590, 0x6e3a80, 0x4e2d6c, 0xc77d7d, 0x3a2458}, 0.36F, 0.25F);
constexpr Light night   = lightOf({0x0b1030, 0x1b2560, 0x4558a5, 0xff9a70, 0x46529a, 0x283472, 0x222c66, 0x1a2254, 0x525c9e, 0x161a44}, 0, 1);
constexpr Light dawn    = lightOf({0x4456ac, 0xc79ad0, 0xffd3b0, 0xfff0d8, 0xffdcdc, 0x8a7fc4, 0x7678b6, 0x59679f, 0xdcb2ac, 0x434c80}, 0.42F, 0.1F);
constexpr Light stark   = lightOf({0x07060f, 0x07060f, 0x07060f, 0x000000, 0x000000, 0x07060f, 0x07060f, 0x07060f, 0x26233d, 0x07060f}, 0, 1, true);
// clang-format on

struct Hour {
    double seconds = 0;
    Light light;
};

constexpr std::array<Hour, 8> hours{{{0, day},
                                     {20, day},
                                     {32, evening},
                                     {sunsetSeconds, sunset},
                                     {midnightSeconds - 11, night},
                                     {midnightSeconds + 11, night},
                                     {88, dawn},
                                     {100, day}}};

} // namespace

Light lightAt(double seconds, const Options& options) {
    if (options.highContrast) {
        return stark;
    }
    const double now = std::fmod(std::max(seconds, 0.0), hours.back().seconds);
    const auto after = std::ranges::upper_bound(hours, now, {}, &Hour::seconds);
    const Hour& before = *(after - 1);
    const float share = progress(now, before.seconds, after->seconds);

    Light light = before.light;
    for (const auto colour : {&Light::zenith, &Light::sky, &Light::horizon, &Light::sun, &Light::cloud,
                              &Light::mountains, &Light::hills, &Light::woods, &Light::track, &Light::earth}) {
        light.*colour = mix(light.*colour, after->light.*colour, share);
    }
    light.sunHeight = std::lerp(light.sunHeight, after->light.sunHeight, share);
    light.night = std::lerp(light.night, after->light.night, share);
    return light;
}

} // namespace stampede::scene

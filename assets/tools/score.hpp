#pragma once

#include <istream>
#include <map>
#include <string>
#include <vector>

namespace stampede::assets {

/// An instrument. docs/art.md explains each setting.
struct Voice {
    struct Partial {
        double ratio = 1;
        double level = 1;
    };

    std::vector<Partial> partials;
    double noise = 0;
    double gain = 0.2;
    double attack = 0.004;
    double decay = 0.3;
    double release = 0.08;
    double slide = 0;
    double slideTime = 0.05;
    double pan = 0;
    double room = 0;
};

/// Its times are in seconds.
struct Note {
    std::string voice;
    double start = 0;
    double length = 0;
    double hertz = 0;
    double strength = 1;
};

/// A .score file, with its phrases written out.
struct Score {
    std::map<std::string, Voice> voices;
    std::vector<Note> notes;
    /// If it is not 0, the sound is this many seconds long, and what rings on past its end is heard at its start.
    double loop = 0;
};

/// Throws std::runtime_error, which names the line that is wrong.
[[nodiscard]] Score readScore(std::istream& text);

} // namespace stampede::assets

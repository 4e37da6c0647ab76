#include "assets/tools/score.hpp"

#include <cmath>
#include <sstream>
#include <stdexcept>

namespace stampede::assets {
namespace {

template <typename Value>
Value next(std::istream& words, const std::string& what) {
    Value value{};
    if (!(words >> value)) {
        throw std::runtime_error("expected " + what);
    }
    return value;
}

template <typename Value>
const Value& named(const std::map<std::string, Value>& all, const std::string& name) {
    if (!all.contains(name)) {
        throw std::runtime_error("nothing is named " + name);
    }
    return all.at(name);
}

/// From a name such as A4 or F#3.
double hertzOf(const std::string& name) {
    const std::size_t semitone = std::string_view("C D EF G A B").find(name.front());
    const bool sharp = name.size() > 1 && name[1] == '#';
    if (semitone == std::string_view::npos) {
        throw std::runtime_error(name + " is not a note");
    }
    std::istringstream rest(name.substr(sharp ? 2 : 1));
    const int key = 12 * next<int>(rest, "an octave in " + name) + static_cast<int>(semitone) + (sharp ? 1 : 0);
    return 440 * std::exp2((key - 57) / 12.0);
}

Voice readVoice(std::istream& words) {
    static const std::map<std::string, double Voice::*> settings{
        {"noise", &Voice::noise}, {"gain", &Voice::gain},       {"attack", &Voice::attack},
        {"decay", &Voice::decay}, {"release", &Voice::release}, {"slide", &Voice::slide},
        {"pan", &Voice::pan},     {"room", &Voice::room},       {"slide-time", &Voice::slideTime}};
    Voice voice;
    for (std::string word; words >> word;) {
        if (word == "sine") {
            voice.partials.push_back({next<double>(words, "a ratio"), next<double>(words, "a level")});
        } else {
            voice.*named(settings, word) = next<double>(words, "a number after " + word);
        }
    }
    return voice;
}

class Reader {
public:
    void readLine(std::istream& words) {
        std::string command;
        if (!(words >> command) || command.starts_with('#')) {
            return;
        }
        if (command == "tempo") {
            m_beat = 60 / next<double>(words, "beats a minute");
        } else if (command == "loop") {
            m_score.loop = m_beat * next<double>(words, "a number of beats");
        } else if (command == "voice") {
            const auto name = next<std::string>(words, "a name");
            m_score.voices[name] = readVoice(words);
        } else if (command == "phrase") {
            const auto name = next<std::string>(words, "a name");
            m_phrases[name] = readSteps(words);
        } else if (command == "play") {
            play(words);
        } else {
            throw std::runtime_error(command + " is not a command");
        }
    }

    [[nodiscard]] const Score& score() const { return m_score; }

private:
    [[nodiscard]] std::vector<std::string> readSteps(std::istream& words) const {
        std::vector<std::string> steps;
        for (std::string word; words >> word;) {
            if (word.starts_with('$')) {
                const auto& phrase = named(m_phrases, word.substr(1));
                steps.insert(steps.end(), phrase.begin(), phrase.end());
            } else if (word != "|") {
                steps.push_back(word);
            }
        }
        return steps;
    }

    void play(std::istream& words) {
        const auto voice = next<std::string>(words, "a voice");
        named(m_score.voices, voice);
        const double start = m_beat * next<double>(words, "the beat to start on");
        const double step = m_beat * next<double>(words, "the beats in a step");
        const std::vector<std::string> steps = readSteps(words);
        for (std::size_t at = 0; at < steps.size(); ++at) {
            if (steps[at] == "." || steps[at] == "-") {
                continue;
            }
            std::size_t end = at + 1;
            while (end < steps.size() && steps[end] == "-") {
                ++end;
            }
            const bool soft = steps[at].starts_with('_');
            std::istringstream chord(steps[at].substr(soft ? 1 : 0));
            for (std::string name; std::getline(chord, name, '+');) {
                m_score.notes.push_back({voice, start + step * static_cast<double>(at),
                                         step * static_cast<double>(end - at), hertzOf(name), soft ? 0.55 : 1});
            }
        }
    }

    Score m_score;
    std::map<std::string, std::vector<std::string>> m_phrases;
    double m_beat = 1;
};

} // namespace

Score readScore(std::istream& text) {
    Reader reader;
    int number = 1;
    for (std::string line; std::getline(text, line); ++number) {
        try {
            std::istringstream words(line);
            reader.readLine(words);
        } catch (const std::runtime_error& error) {
            throw std::runtime_error("line " + std::to_string(number) + ": " + error.what());
        }
    }
    return reader.score();
}

} // namespace stampede::assets

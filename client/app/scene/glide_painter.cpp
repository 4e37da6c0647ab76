#include "client/app/scene/chase.hpp"
#include "common/sim/glide/racer.hpp"

#include <utility>

namespace stampede::scene {
namespace {

using namespace gfx;
namespace glide = sim::glide;

/// The animal's size, and where its feet are from the racer's centre, for the hitbox to lie inside it.
constexpr float animalScale = 0.82F;
constexpr float feetBelow = 21;

constexpr Colour stoneLight = rgb(0x9a76b5);
constexpr Colour stone = rgb(0x5b3f78);
constexpr Colour stoneShade = rgb(0x3d2a5a);

const glide::Course& courseOf(const Frame& frame) {
    return static_cast<const glide::Course&>(*frame.view.course);
}

/// A block of stone that fills `box`. Returns whether it is to be decorated.
bool drawStone(Canvas& canvas, const Rect& box, const Light& light) {
    canvas.outline(grown(box, 1.7F), 7, 3, hazardRim(light));
    canvas.panel(box, 5, light.plain ? palette::white : palette::ink);
    if (light.plain) {
        return false;
    }
    const Rect face = grown(box, -1.6F);
    canvas.panel(face, 3.5F, stone);
    canvas.panel({face.left + face.width * 0.68F, face.top, face.width * 0.32F, face.height}, 3.5F, stoneShade);
    canvas.line({face.left + 4, face.top + 5}, {face.left + 4, bottomOf(face) - 5}, 2, faded(stoneLight, 0.8F));
    return true;
}

/// One wall of a gate: a column from its `tip` at the gap to beyond the window's edge at `end`.
void drawColumn(Canvas& canvas, const Rect& gap, float tip, float end, const Light& light) {
    static const Sprite rune("glide/rune");
    const float away = end > tip ? 1 : -1;
    const Rect column(gap.left, std::min(tip, end), gap.width, std::abs(end - tip));
    if (!drawStone(canvas, column, light)) {
        return;
    }
    for (int course = 0; course < static_cast<int>(column.height / 44); ++course) {
        const float y = tip + away * (62 + 44 * static_cast<float>(course));
        const float joint = column.left + column.width * (course % 2 == 0 ? 0.38F : 0.68F);
        canvas.line({column.left + 2, y}, {rightOf(column) - 2, y}, 1.4F, faded(palette::ink, 0.7F));
        canvas.line({joint, y}, {joint, y + away * 44}, 1.4F, faded(palette::ink, 0.4F));
    }
    const float middle = centreOf(column).x;
    const Rect cap = centredOn({middle, tip + away * 8}, {column.width + 4, 16});
    canvas.outline(grown(cap, 1.7F), 6, 3, hazardRim(light));
    canvas.panel(cap, 4.5F, palette::ink);
    canvas.panel(grown(cap, -1.6F), 3, rgb(0xff8a70), rgb(0xe2523f));
    canvas.sprite(rune, {.at = {middle, tip + away * 39}, .scale = {0.85F, 0.85F}, .tint = stoneLight});
}

void drawObstacle(const Frame& frame, const glide::Obstacle& obstacle, const Rect& box, const Vista& vista) {
    static const Hazard mine("glide/mine");
    static const Sprite rune("glide/rune");
    Canvas& canvas = frame.canvas;
    if (obstacle.kind == glide::Kind::Gate) {
        drawColumn(canvas, box, box.top, vista.area.top - 10, vista.light);
        drawColumn(canvas, box, bottomOf(box), bottomOf(vista.area) + 10, vista.light);
    } else if (obstacle.kind == glide::Kind::Circle) {
        const float scale = box.width / 98;
        const float spin = frame.options.reducedMotion ? 0 : -centreOf(box).x / 260;
        mine.draw(canvas, {centreOf(box), {scale, scale}, spin}, vista.light);
    } else if (drawStone(canvas, box, vista.light)) {
        const float scale = std::min(std::min(box.width, box.height) / 44, 1.4F);
        canvas.outline(grown(box, -8), 3, 1.4F, faded(palette::ink, 0.45F));
        canvas.sprite(rune, {.at = centreOf(box), .scale = {scale, scale}, .tint = palette::coral});
    }
}

/// Shows that an obstacle moves, and how far.
void drawRail(Canvas& canvas, const glide::Obstacle& obstacle, const Rect& box) {
    const float x = centreOf(box).x;
    if (obstacle.kind == glide::Kind::Gate) {
        drawIcon(canvas, Icon::Up, {x, box.top + 12}, 14, faded(palette::cream, 0.7F));
        drawIcon(canvas, Icon::Down, {x, bottomOf(box) - 12}, 14, faded(palette::cream, 0.7F));
        return;
    }
    const float reach = static_cast<float>(obstacle.swing + obstacle.halfHeight);
    const float middle = unitsOf(obstacle.centre.y);
    canvas.line({x, middle - reach}, {x, middle + reach}, 2, faded(palette::cream, 0.5F));
    drawIcon(canvas, Icon::Up, {x, middle - reach}, 16, faded(palette::cream, 0.8F));
    drawIcon(canvas, Icon::Down, {x, middle + reach}, 16, faded(palette::cream, 0.8F));
}

/// Streaks that pass faster than the course, to give a sense of speed in an empty sky.
void drawWind(Canvas& canvas, const Vista& vista) {
    const double span = vista.area.width + 400;
    for (int streak = 0; streak < 9; ++streak) {
        const double blown = vista.distance * (1.1 + 0.5 * scatter(streak, 60)) + span * (1 + scatter(streak, 61));
        const auto pass = static_cast<std::int64_t>(blown / span);
        const Point head(rightOf(vista.area) + 200 - static_cast<float>(std::fmod(blown, span)),
                         stageHeight * 0.85F * scatter(pass * 16 + streak, 62));
        canvas.line(head, head + Point(50 + 70 * scatter(streak, 63), 0), 1.5F,
                    faded(palette::cream, 0.22F * progress(vista.distance, 0, 300)));
    }
}

class GlidePainter final : public Chase {
public:
    GlidePainter() : Chase(glide::scroll, -19) {}

    [[nodiscard]] std::vector<Hint> hints() const override {
        return {{Buttons(Button::Up) | Button::Down | Button::Left | Button::Right, "Fly through the gaps"}};
    }
    [[nodiscard]] Point promptCentre() const override { return {stageWidth / 2 + 60, 90}; }

    audio::Sounds warning(const Frame& frame) override {
        const auto& axes = frame.figure().axes;
        for (const glide::Obstacle& obstacle : m_obstacles) {
            if (comesNear(frame, obstacle.left(), axes[glide::xAxis])) {
                const Ticks arrival{static_cast<Ticks::rep>(frame.figure().tick + warningTicks)};
                const bool above = axes[glide::yAxis] < unitsOf(obstacle.boxAt(arrival).centre().y);
                return above == (obstacle.kind == glide::Kind::Gate) ? audio::Sound::WarnUnder : audio::Sound::WarnOver;
            }
        }
        return {};
    }

private:
    void drawScenery(const Frame& frame, Vista vista, std::span<const Runner> runners) override {
        static const Sprite cloud("scenery/cloud-tall");
        vista.horizon = bottomOf(vista.area);
        drawLandscape(frame.canvas, vista);
        if (!vista.light.plain) {
            drawWind(frame.canvas, vista);
        }
        for (const Runner& runner : runners) {
            // A cloud catches whoever crashes.
            if (runner.pose.action == Action::Crash && grown(vista.area, 80).contains(runner.pose.at)) {
                const float size = runner.pose.scale * smooth(progress(runner.pose.time, 0.3, 0.6)) / 2;
                frame.canvas.sprite(
                    cloud, {.at = runner.pose.at + Point(-42, 13) * runner.pose.scale,
                            .scale = {size, size},
                            .tint = faded(mix(vista.light.cloud, palette::white, 0.4F), 1 - 0.6F * runner.depth)});
            }
        }
        const auto step = static_cast<std::int64_t>(frame.figure().tick / 3);
        if (std::exchange(m_lastStep, step) != step) {
            frame.emit(Burst::Step, inWorld(runners[frame.followed].pose.at + Point(-24, -14)),
                       faded(palette::cream, 0.4F));
        }
    }

    void drawCourse(const Frame& frame, const Vista& vista, const Runner& followed) override {
        const auto* racer = frame.racer<glide::Racer>();
        drawCoins(frame, inView(courseOf(frame).coins(), vista), racer != nullptr ? &racer->state().purse : nullptr,
                  followed);
        m_obstacles = inView(courseOf(frame).obstacles(), vista);
        for (const glide::Obstacle& obstacle : m_obstacles) {
            const double tick = std::min<double>(frame.figure().tick, glide::frozenFrom(obstacle, racer).count());
            const double offset = between(tick, [&obstacle](Ticks whole) { return obstacle.offsetAt(whole); });
            const Rect box =
                centredOn({screenX(obstacle.centre.x), unitsOf(obstacle.centre.y) + static_cast<float>(offset)},
                          Point(obstacle.halfWidth, obstacle.halfHeight) * 2.F);
            if (obstacle.moves()) {
                drawRail(frame.canvas, obstacle, box);
            }
            drawObstacle(frame, obstacle, box, vista);
        }
    }

    Runner place(const Frame& frame, std::size_t index, Momentum& momentum) override {
        const client::Figure& figure = frame.view.figures[index];
        const glide::Stance stance = glide::stanceOf(figure.stance);
        const float depth = depthOf(frame, index);
        const float luck = std::fmod(static_cast<float>(index) * 0.29F, 1.F);
        Point centre(figure.axes[glide::xAxis], figure.axes[glide::yAxis]);
        if (depth > 0) {
            // Racers would hide each other at the start, so they fan out there, and close up before any obstacle.
            const float fan = 1 - smooth(progress(figure.tick, 0, glide::emptyStart.count()));
            const float side = index % 2 == 0 ? 1 : -1;
            centre +=
                Point(-30 - 170 * depth, side * (20 + 130 * luck) * depth) * fan + Point(-10 * luck, side * 8 * depth);
        }
        const float climb =
            (stance == glide::Stance::Climbing ? 1.F : 0.F) - (stance == glide::Stance::Diving ? 1.F : 0.F);
        approach(momentum.climb, climb, 0.22F, frame.elapsed);

        const bool crashed = stance == glide::Stance::Crashed && figure.ended;
        const float scale = animalScale * (1 - 0.18F * depth);
        const AnimalPose pose{.at = centre + Point(0, feetBelow * scale / animalScale),
                              .scale = scale,
                              .action = crashed ? Action::Crash : Action::Glide,
                              .time = crashed ? frame.endedFor[index] : static_cast<float>(frame.seconds) + 3 * luck,
                              .climb = momentum.climb};
        return {pose, depth, centre + Point(-14, -38)};
    }

    /// Those of the frame being drawn.
    std::span<const glide::Obstacle> m_obstacles;
    std::int64_t m_lastStep = 0;
};

} // namespace

std::unique_ptr<Painter> makeGlidePainter() {
    return std::make_unique<GlidePainter>();
}

} // namespace stampede::scene

// Plays Conway's Life on a region of a room. Whatever is drawn there is alive, so people can join
// in.

#include <iostream>
#include <thread>

#include <hanji/bot.hpp>

namespace {

using hanji::Bot;

bool is_alive(const Bot::Canvas& canvas, Bot::Area region, int x, int y) {
    const bool is_inside = x >= region.x && x < region.x + region.width && y >= region.y &&
                           y < region.y + region.height;
    return is_inside && canvas.at(x, y).glyph != " ";
}

bool lives_on(const Bot::Canvas& canvas, Bot::Area region, int x, int y) {
    int around = 0;
    for (int dy = -1; dy <= 1; ++dy) {
        for (int dx = -1; dx <= 1; ++dx) around += is_alive(canvas, region, x + dx, y + dy) ? 1 : 0;
    }
    return around == 3 || (around == 4 && is_alive(canvas, region, x, y));
}

/// One generation is one step, so one undo takes it back.
void advance(Bot& bot, Bot::Area region) {
    const Bot::Canvas canvas = bot.canvas();
    bot.begin_step();
    for (int y = region.y; y < region.y + region.height; ++y) {
        for (int x = region.x; x < region.x + region.width; ++x) {
            const bool lives = lives_on(canvas, region, x, y);
            if (lives != is_alive(canvas, region, x, y)) bot.put(x, y, lives ? "█" : " ");
        }
    }
    bot.end_step();
    for (const Bot::Refusal& refusal : bot.sync()) throw Bot::Error(refusal.reason);
}

}  // namespace

int main(int argc, char** argv) try {
    if (argc != 7) {
        std::cerr << "usage: life ADDRESS X Y WIDTH HEIGHT GENERATIONS\n";
        return 2;
    }
    const Bot::Area region{std::stoi(argv[2]), std::stoi(argv[3]), std::stoi(argv[4]),
                           std::stoi(argv[5])};
    Bot bot(argv[1], "life");
    bot.colour("green");
    for (int left = std::stoi(argv[6]); left > 0; --left) {
        advance(bot, region);
        std::this_thread::sleep_for(std::chrono::milliseconds(100));
    }
} catch (const std::exception& error) {
    std::cerr << "life: " << error.what() << '\n';
    return 1;
}

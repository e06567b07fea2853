// The installed library. Its header names nothing of the inside, which is free to change.

#include "client/library/hanji/bot.hpp"

#include <atomic>

#include "client/fonts/font_folders.hpp"
#include "client/net/client.hpp"
#include "client/net/credentials.hpp"
#include "client/net/script_sender.hpp"
#include "common/base/overloaded.hpp"
#include "common/script/parser.hpp"
#include "common/text/unicode.hpp"

namespace hanji {
namespace {

template <class Value>
Value or_throw(Result<Value> result) {
    if (!result) throw Bot::Error(result.error().message);
    if constexpr (!std::is_void_v<Value>) return *std::move(result);
}

Point place_of(int x, int y) {
    return {std::max(x, -max_coordinate) - 1, std::max(y, -max_coordinate) - 1};
}

UndoScope scope_of(Bot::Whose steps) {
    return steps == Bot::Whose::mine ? UndoScope::mine : UndoScope::room;
}

}  // namespace

struct Bot::Canvas::State {
    hanji::Canvas cells;
    Seq seq = 0;

    Point checked(int x, int y) const {
        if (cells.bounds().contains(place_of(x, y))) return place_of(x, y);
        throw Error(fmt::format("{},{} is outside the {}x{} canvas", x, y, cells.size().width,
                                cells.size().height));
    }
};

int Bot::Canvas::width() const {
    return state_->cells.size().width;
}

int Bot::Canvas::height() const {
    return state_->cells.size().height;
}

std::uint64_t Bot::Canvas::seq() const {
    return state_->seq;
}

Bot::Cell Bot::Canvas::at(int x, int y) const {
    const hanji::Cell cell = state_->cells.shown(state_->checked(x, y));
    return {cell.glyph().text(), cell.style().foreground.name(), cell.style().background.name()};
}

std::string Bot::Canvas::row(int y) const {
    return state_->cells.row_text(state_->checked(1, y).y);
}

struct Bot::State {
    State(std::string_view address, std::string name)
        : client(
              or_throw(Client::connect(or_throw(find_address(address)),
                                       {{.name = std::move(name), .reports = [this](const Entry&) {
                                             return listens.load();
                                         }}}))) {}

    static Canvas frozen(hanji::Canvas cells, Seq seq) {
        return Canvas(std::make_shared<const Canvas::State>(Canvas::State{std::move(cells), seq}));
    }

    std::uint64_t send(Command command) { return or_throw(sender.send(std::move(command))); }

    std::uint64_t use_brushes(const BrushLine& line) {
        const auto synced = [&] {
            return client.sync().map([&] { return client.view().artwork.plane(sender.plane()); });
        };
        auto command = or_throw(sender.brushes.carry_out(line, {sender.pen, synced, &fonts}));
        return command ? send(*std::move(command)) : 0;
    }

    void announce(const std::string& author, Rect area, hanji::Canvas cells, Seq seq) {
        const Canvas before = std::exchange(*announced, frozen(std::move(cells), seq));
        const hanji::Canvas& was = before.state_->cells;
        const hanji::Canvas& now = announced->state_->cells;
        const bool is_new = was.size() != now.size() || was.blank() != now.blank();
        if (area.empty() && !is_new) return;
        // Writing over half of a wide glyph changes how the other half shows.
        area = is_new ? now.bounds() : area.grown(1, 0) & now.bounds();
        listener({author,
                  {area.left + 1, area.top + 1, area.width(), area.height()},
                  before,
                  *announced});
    }

    void take(const std::vector<RoomEvent>& events) {
        const Overloaded visit{
            [&](const hanji::Refusal& refusal) {
                refusals.push_back({refusal.ticket, refusal.cause.message});
            },
            [](const RoomWarning&) {},
            [&](const Rewound& rewound) {
                if (rewound.lacks_own_edits) refusals.push_back({0, rewound.text()});
            },
            [&](const Entry& entry) {
                if (!listener || entry.seq <= announced->seq()) return;
                hanji::Canvas cells = announced->state_->cells;
                cells.apply(entry.diff);
                announce(entry.author, entry.diff.bounds(), std::move(cells), entry.seq);
            },
            [&](const Snapshot& snapshot) {
                if (!listener || (snapshot.seq <= announced->seq() && !snapshot.goes_back)) return;
                announce("", difference(announced->state_->cells, snapshot.canvas).bounds(),
                         snapshot.canvas, snapshot.seq);
            }};
        for (const RoomEvent& event : events) std::visit(visit, event);
    }

    FontFolders fonts{/*reaches_files=*/true};
    std::vector<Refusal> refusals;
    std::function<void(const Diff&)> listener;
    std::optional<Canvas> announced;
    std::atomic<bool> listens = false;
    // After those, since its thread reads `listens`.
    Client client;
    ScriptSender sender{client};
};

Bot::Bot(std::string_view address, std::string name)
    : state_(std::make_unique<State>(address, std::move(name))) {}
Bot::Bot(Bot&&) noexcept = default;
Bot& Bot::operator=(Bot&&) noexcept = default;
Bot::~Bot() = default;

std::uint64_t Bot::put(int x, int y, std::string_view glyph) {
    return state_->send(make_command(Verb::put, {place_of(x, y)}, glyph));
}

std::uint64_t Bot::text(int x, int y, std::string_view words) {
    return state_->send(make_command(Verb::text, {place_of(x, y)}, words));
}

std::uint64_t Bot::draw(std::string_view line) {
    Statement statement = or_throw(parse_line(line));
    if (const auto* brush_line = std::get_if<BrushLine>(&statement))
        return state_->use_brushes(*brush_line);
    if (const auto* use = std::get_if<directive::Use>(&statement)) {
        or_throw(state_->client.sync().and_then([&] { return state_->sender.use(*use); }));
        return 0;
    }
    auto* command = std::get_if<Command>(&statement);
    if (command == nullptr) throw Error(fmt::format("{} is no edit", quoted_excerpt(line)));
    return state_->send(std::move(*command));
}

std::uint64_t Bot::undo(Whose steps) {
    return state_->send(make_command(Verb::undo).with(scope_of(steps)));
}

std::uint64_t Bot::redo(Whose steps) {
    return state_->send(make_command(Verb::redo).with(scope_of(steps)));
}

void Bot::colour(std::string_view foreground, std::string_view background) {
    state_->sender.pen = {or_throw(Colour::parse(foreground)), or_throw(Colour::parse(background))};
}

void Bot::begin_step() {
    state_->sender.begin_step();
}

void Bot::end_step() {
    state_->sender.end_step();
}

std::vector<Bot::Refusal> Bot::sync() {
    or_throw(state_->client.sync());
    state_->take(state_->client.take_events());
    return std::exchange(state_->refusals, {});
}

Bot::Canvas Bot::canvas() const {
    const RoomView view = state_->client.view();
    return State::frozen(view.canvas(), view.seq);
}

int Bot::frame_count() const {
    return static_cast<int>(state_->client.view().artwork.structure().frames.size());
}

Bot::Canvas Bot::frame(int number) const {
    const RoomView view = state_->client.view();
    const FrameId id = or_throw(view.artwork.structure().frame_numbered(number))->id;
    return State::frozen(view.artwork.flattened(id), view.seq);
}

Bot::Canvas Bot::subscribe(std::function<void(const Diff&)> listener) {
    // Start listening before taking the canvas, so that no entry is missed in between.
    state_->listens = listener != nullptr;
    state_->announced = canvas();
    state_->listener = std::move(listener);
    return *state_->announced;
}

void Bot::poll(std::chrono::milliseconds longest) {
    state_->take(or_throw(state_->client.wait_for_events(longest)));
}

}  // namespace hanji

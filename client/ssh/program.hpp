#pragma once

#include "client/guest/runtime.hpp"
#include "client/ssh/keys.hpp"
#include "client/terminal/traits.hpp"
#include "common/canvas/geometry.hpp"

namespace hanji::ssh {

struct Output {
    std::string out;
    std::string err;
    /// Set if the program has ended.
    std::optional<int> status;

    bool empty() const { return out.empty() && err.empty() && !status; }
};

/// What runs at the far end of an ssh session, where a shell usually would. It is no process, and
/// none is ever started. It lives on its connection's strand.
class Program {
public:
    Program() = default;
    Program(const Program&) = delete;
    Program& operator=(const Program&) = delete;
    virtual ~Program() = default;

    /// It has nothing left to do but to give its last output.
    virtual bool has_ended() const = 0;
    virtual bool wants_input() const { return false; }
    /// No bytes means the end of the input.
    virtual void feed(std::string_view /*bytes*/) {}
    virtual void resize(Size /*size*/) {}
    /// It is called only when the output before has been sent.
    virtual Output take_output() = 0;
};

struct Terminal {
    TerminalVariables variables;
    Size size;
};

/// What a program starts with.
struct Launch {
    guest::Runtime& runtime;
    Keys& keys;
    Strand strand;
    guest::Guest guest;
    /// Without a key, the guest's secret is new, and no name is kept.
    bool has_key = false;
    std::optional<Terminal> terminal;
    /// The program has output, or wants input again. Any thread may call it.
    std::function<void()> changed;
};

/// `command` is what stood after the host on ssh's command line.
std::shared_ptr<Program> start_program(Launch launch, const std::string& command);

}  // namespace hanji::ssh

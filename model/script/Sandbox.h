#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <string>
#include <string_view>

struct lua_State;

namespace cuewire::script {

/// For one call, with all that it sets off in scripts. Library functions count by the work that they do.
inline constexpr std::int64_t mostInstructions = 20'000'000;
/// For all the calls of one script in one frame. Events that wait their turn each start a call of their own.
inline constexpr std::int64_t mostInstructionsInFrame = 100'000'000;
/// For one script in one world.
inline constexpr std::size_t mostMemory = std::size_t{32} << 20U;
inline constexpr std::size_t longestText = std::size_t{1} << 20U;

/// Good to a few milliseconds. That is enough for limits of seconds, and it is read on every call.
struct CallClock {
    using duration = std::chrono::nanoseconds;             // NOLINT(readability-identifier-naming): as in std's clocks.
    using time_point = std::chrono::time_point<CallClock>; // NOLINT(readability-identifier-naming)
    static time_point now();
};

/// What has been used, in a call or in a frame.
struct Usage {
    std::int64_t instructions = 0;
    CallClock::duration time = {};
    /// Between two looks at the clock.
    CallClock::duration longestGap = {};

    void add(const Usage& more);
    /// One long gap may be a debugger, or a computer that slept.
    CallClock::duration countedTime() const { return time - longestGap; }
};

struct RunningCall {
    Usage used;
    CallClock::time_point lastLook = CallClock::now();
    /// The clock is read again once this many instructions have been used.
    std::int64_t nextLook = 0;
};

/// What all the scripts of a world share.
struct Calls {
    RunningCall* innermost = nullptr;
    std::uint32_t frame = 0;
    /// Goes up whenever the limits of a frame start anew.
    std::uint64_t round = 0;
    /// How long no script has run in this round, up to `lastEnd`.
    CallClock::duration rest = {};
    CallClock::time_point lastEnd = CallClock::now();

    void startRound();
};

/// A Lua state that reaches nothing outside, and in which nothing runs or grows for ever. Past a limit it is stopped:
/// every instruction then fails, so no pcall can carry on.
class Sandbox {
public:
    explicit Sandbox(std::shared_ptr<Calls> calls);
    Sandbox(const Sandbox&) = delete;
    Sandbox& operator=(const Sandbox&) = delete;
    ~Sandbox();

    static Sandbox& of(lua_State* lua);
    lua_State* lua() const { return m_lua; }

    /// Runs `body`, which may use all of Lua's API. An error comes out as a PlacedFailure.
    template <class Body>
    void run(const Body& body)
    {
        runErased(&body, [](const void* erased) { (*static_cast<const Body*>(erased))(); });
    }
    bool isStopped() const { return !m_whyStopped.empty(); }
    void startAfresh();
    /// Tells which frame the coming calls belong to.
    void noteFrame(std::uint32_t frame);

    // For use inside `run`.

    /// Pushes the source as a function. Bytecode is refused.
    void compile(std::string_view source);
    void charge(std::int64_t instructions);
    [[noreturn]] void fail(std::string_view message);
    [[noreturn]] void stop(std::string reason);
    [[noreturn]] void stopForMemory();
    [[noreturn]] void stopForText();
    /// Of the innermost function written in Lua; 0 if there is none.
    std::uint32_t line() const;
    /// Runs the world's own work, whose time is not the script's: it may wait at a breakpoint.
    template <class Work>
    void outside(const Work& work)
    {
        RunningCall& running = *m_calls->innermost;
        const auto start = CallClock::now();
        work();
        running.lastLook += CallClock::now() - start;
    }

    /// For errors: the script's file, and the line to name where Lua tells none.
    std::string file;
    std::uint32_t likelyLine = 1;

private:
    struct Callbacks;

    void runErased(const void* body, void (*call)(const void*));
    [[noreturn]] void throwFailure(int status);
    void hookEvery(int instructions);
    void tick();
    void joinRound(CallClock::time_point now);
    void count(std::int64_t instructions);
    void lookAtClock();

    std::shared_ptr<Calls> m_calls;
    /// By this script alone, so that no other is stopped for it.
    Usage m_usedInRound;
    std::uint64_t m_round = 0;
    lua_State* m_lua = nullptr;
    std::size_t m_memory = 0;
    bool m_mustLookAtMemory = false;
    bool m_madeLongText = false;
    std::string m_whyStopped;
    std::uint32_t m_errorLine = 0;
};

/// Fills the globals with the parts of Lua's library that are safe, bounded and the same on every run.
void openSafeLibrary(lua_State* lua);
/// Adds pairs, next and table.sort, whose order does not depend on addresses or the clock.
void openOrdering(lua_State* lua);
/// Puts find, match, gmatch and gsub, which pay for each step, into the table at the top of the stack.
void addPatternFunctions(lua_State* lua);
/// As Lua's tostring, without addresses. Pushes the text.
std::string_view pushText(lua_State* lua, int index);
/// Empty unless the value is a string.
std::string_view textAt(lua_State* lua, int index);
/// Of the table at index 1, which must have no __len: that could say one thing to a check and another to the work.
std::int64_t plainLength(lua_State* lua);

} // namespace cuewire::script

#pragma once

#include <chrono>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>

struct lua_State;

namespace cuewire::script {

/// For one call, with all that it sets off in scripts. Library functions count by the work that they do.
inline constexpr std::int64_t mostInstructions = 20'000'000;
/// For one script in one world.
inline constexpr std::size_t mostMemory = std::size_t{32} << 20U;
inline constexpr std::size_t longestText = std::size_t{1} << 20U;

/// What one call into a script has left.
struct Allowance {
    using Clock = std::chrono::steady_clock;

    std::int64_t instructions = mostInstructions;
    /// The clock is read again once `instructions` is down to this.
    std::int64_t nextLook = mostInstructions;
    std::optional<Clock::time_point> lastLook = {};
    Clock::duration spent = {};
    Clock::duration longestGap = {};
};

/// The call that is innermost, among all the scripts of a world.
using Innermost = std::shared_ptr<Allowance*>;

/// A Lua state that reaches nothing outside, and in which nothing runs or grows for ever. Past a limit it is stopped:
/// every instruction then fails, so no pcall can carry on.
class Sandbox {
public:
    explicit Sandbox(Innermost innermost);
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
        auto& lastLook = (*m_innermost)->lastLook;
        const auto start = lastLook ? Allowance::Clock::now() : Allowance::Clock::time_point();
        work();
        if (lastLook)
            *lastLook += Allowance::Clock::now() - start;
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

    Innermost m_innermost;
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
/// As Lua's tostring, without addresses. Pushes the text.
std::string_view pushText(lua_State* lua, int index);
/// Empty unless the value is a string.
std::string_view textAt(lua_State* lua, int index);
/// Of the table at index 1, which must have no __len: that could say one thing to a check and another to the work.
std::int64_t plainLength(lua_State* lua);

} // namespace cuewire::script

#include "cuewire/script/Sandbox.h"

#include "cuewire/runtime/PlacedFailure.h"

#include <fmt/format.h>
#include <lauxlib.h>
#include <lua.h>

#include <algorithm>
#include <charconv>
#include <cstdlib>
#include <ctime>
#include <utility>

namespace cuewire::script {
namespace {

constexpr int instructionsPerTick = 100;
constexpr std::int64_t costOfCall = 20;
constexpr std::size_t bytesPerInstruction = 32;
/// Up to here the allocator gives what is asked, so that the error can come from the hook, which knows the line.
constexpr std::size_t hardMemoryLimit = 4 * mostMemory;
/// One instruction can be slow, such as comparing two long texts. Only then does a call come near this.
constexpr std::chrono::seconds longestCall{2};
constexpr std::chrono::seconds longestFrame{5};
/// A game may raise events for hours and never step. So this much time without scripts counts as a new frame.
constexpr std::chrono::seconds restBetweenRounds{1};
/// Lua starts its messages with the chunk's name and the line.
constexpr const char* chunkName = "=script";
constexpr std::string_view placePrefix = "script:";

struct ErasedBody {
    const void* body;
    void (*call)(const void*);
};

std::string lackOfMemory()
{
    return fmt::format("It needs more than {} MB of memory.", mostMemory >> 20U);
}

std::uint32_t takeLine(std::string_view& message)
{
    if (!message.starts_with(placePrefix))
        return 0;
    std::uint32_t line = 0;
    const char* const end = message.data() + message.size();
    const std::string_view rest(std::from_chars(message.data() + placePrefix.size(), end, line).ptr, end);
    if (!rest.starts_with(": "))
        return 0;
    message = rest.substr(2);
    return line;
}

} // namespace

CallClock::time_point CallClock::now()
{
#ifdef CLOCK_MONOTONIC_COARSE
    timespec time{};
    clock_gettime(CLOCK_MONOTONIC_COARSE, &time);
    return time_point(std::chrono::seconds(time.tv_sec) + duration(time.tv_nsec));
#else
    return time_point(std::chrono::steady_clock::now().time_since_epoch());
#endif
}

void Usage::add(const Usage& more)
{
    instructions += more.instructions;
    time += more.time;
    longestGap = std::max(longestGap, more.longestGap);
}

void Calls::startRound()
{
    ++round;
    rest = CallClock::duration::zero();
}

struct Sandbox::Callbacks {
    static void* allocate(void* owner, void* block, std::size_t before, std::size_t size)
    {
        Sandbox& sandbox = *static_cast<Sandbox*>(owner);
        // For a new block, Lua says there what it is for.
        const bool isText = !block && before == LUA_TSTRING;
        const std::size_t others = sandbox.m_memory - (block ? before : 0);
        // NOLINTBEGIN(cppcoreguidelines-no-malloc): Lua's contract is that of realloc.
        if (size == 0) {
            std::free(block);
            sandbox.m_memory = others;
            return nullptr;
        }
        void* const moved = size > hardMemoryLimit - others ? nullptr : std::realloc(block, size);
        // NOLINTEND(cppcoreguidelines-no-malloc)
        if (!moved)
            return nullptr;
        sandbox.m_memory = others + size;
        if (sandbox.m_calls->innermost)
            sandbox.count(static_cast<std::int64_t>(size / bytesPerInstruction));
        constexpr std::size_t header = 64;
        sandbox.m_madeLongText = sandbox.m_madeLongText || (isText && size > longestText + header);
        if ((sandbox.m_madeLongText || sandbox.m_memory > mostMemory) &&
            !std::exchange(sandbox.m_mustLookAtMemory, true))
            sandbox.hookEvery(1);
        return moved;
    }

    static void hook(lua_State* lua, lua_Debug* /*event*/) { of(lua).tick(); }

    static int noteLine(lua_State* lua)
    {
        if (Sandbox& sandbox = of(lua); !sandbox.isStopped())
            sandbox.m_errorLine = sandbox.line();
        return 1;
    }

    static int enter(lua_State* lua)
    {
        const ErasedBody erased = *static_cast<const ErasedBody*>(lua_touserdata(lua, 1));
        lua_settop(lua, 0);
        of(lua).charge(costOfCall);
        try {
            erased.call(erased.body);
        } catch (const std::exception& exception) {
            of(lua).fail(exception.what());
        }
        return 0;
    }
};

Sandbox::Sandbox(std::shared_ptr<Calls> calls) : m_calls(std::move(calls))
{
    m_lua = lua_newstate(Callbacks::allocate, this);
    if (!m_lua)
        throw std::bad_alloc();
    *static_cast<Sandbox**>(lua_getextraspace(m_lua)) = this;
    hookEvery(instructionsPerTick);
}

Sandbox::~Sandbox()
{
    lua_close(m_lua);
}

Sandbox& Sandbox::of(lua_State* lua)
{
    return **static_cast<Sandbox**>(lua_getextraspace(lua));
}

void Sandbox::hookEvery(int instructions)
{
    lua_sethook(m_lua, Callbacks::hook, LUA_MASKCOUNT, instructions);
}

void Sandbox::startAfresh()
{
    m_whyStopped.clear();
    m_usedInRound = Usage();
    m_madeLongText = m_mustLookAtMemory = false;
    hookEvery(instructionsPerTick);
}

void Sandbox::noteFrame(std::uint32_t frame)
{
    if (std::exchange(m_calls->frame, frame) != frame)
        m_calls->startRound();
}

void Sandbox::joinRound(CallClock::time_point now)
{
    if (!m_calls->innermost) {
        m_calls->rest += now - m_calls->lastEnd;
        if (m_calls->rest > restBetweenRounds)
            m_calls->startRound();
    }
    if (std::exchange(m_round, m_calls->round) != m_calls->round)
        m_usedInRound = Usage();
}

void Sandbox::runErased(const void* body, void (*call)(const void*))
{
    if (isStopped())
        throw PlacedFailure(code::script, "The script has been stopped. " + m_whyStopped, file, m_errorLine);
    if (lua_checkstack(m_lua, 3) == 0)
        throw PlacedFailure(code::script, "stack overflow", file, likelyLine);
    RunningCall running;
    running.nextLook = instructionsPerTick;
    joinRound(running.lastLook);
    RunningCall* const outer = std::exchange(m_calls->innermost, &running);
    ErasedBody erased{body, call};
    lua_pushcfunction(m_lua, Callbacks::noteLine);
    lua_pushcfunction(m_lua, Callbacks::enter);
    lua_pushlightuserdata(m_lua, &erased);
    const int status = lua_pcall(m_lua, 1, 0, -3);
    lookAtClock();
    m_calls->lastEnd = running.lastLook;
    m_calls->innermost = outer;
    // A caller pays for what it sets off, or two scripts could multiply their allowances. It is not to blame for one
    // that never ends.
    if (outer && !isStopped())
        outer->used.add(running.used);
    if (status != LUA_OK)
        throwFailure(status);
    lua_pop(m_lua, 1);
}

void Sandbox::throwFailure(int status)
{
    const std::string thrown(textAt(m_lua, -1));
    lua_pop(m_lua, 2);
    if (status == LUA_ERRMEM && !isStopped()) {
        m_whyStopped = lackOfMemory();
        m_errorLine = 0;
        hookEvery(1);
    }
    std::string_view message = isStopped() ? m_whyStopped : thrown;
    if (const std::uint32_t told = takeLine(message))
        m_errorLine = told;
    if (m_errorLine == 0)
        m_errorLine = likelyLine;
    constexpr std::size_t longestMessage = 1000;
    throw PlacedFailure(code::script,
                        message.empty() ? "It failed with no message." : std::string(message.substr(0, longestMessage)),
                        file, m_errorLine);
}

void Sandbox::compile(std::string_view source)
{
    constexpr std::string_view byteOrderMark = "\xEF\xBB\xBF";
    if (source.starts_with(byteOrderMark))
        source.remove_prefix(byteOrderMark.size());
    if (source.size() > longestText)
        fail("A script cannot be longer than 1 MB.");
    if (source.starts_with("\xFF\xFE") || source.starts_with("\xFE\xFF"))
        fail("The file is in UTF-16. Save it as UTF-8.");
    if (luaL_loadbufferx(m_lua, source.data(), source.size(), chunkName, "t") != LUA_OK)
        lua_error(m_lua);
}

void Sandbox::tick()
{
    if (isStopped())
        fail(m_whyStopped);
    if (m_madeLongText)
        stopForText();
    if (m_mustLookAtMemory) {
        lua_gc(m_lua, LUA_GCCOLLECT);
        if (m_memory > mostMemory)
            stopForMemory();
        m_mustLookAtMemory = false;
        hookEvery(instructionsPerTick);
        charge(static_cast<std::int64_t>(m_memory / bytesPerInstruction));
    }
    charge(instructionsPerTick);
}

void Sandbox::count(std::int64_t instructions)
{
    m_calls->innermost->used.instructions += instructions;
    m_usedInRound.instructions += instructions;
}

void Sandbox::lookAtClock()
{
    RunningCall& running = *m_calls->innermost;
    const auto now = CallClock::now();
    const auto gap = now - std::exchange(running.lastLook, now);
    const Usage passed{0, gap, gap};
    running.used.add(passed);
    m_usedInRound.add(passed);
    running.nextLook = running.used.instructions + instructionsPerTick;
}

void Sandbox::charge(std::int64_t instructions)
{
    count(std::clamp<std::int64_t>(instructions, 0, mostInstructions + 1));
    const RunningCall& running = *m_calls->innermost;
    if (running.used.instructions >= running.nextLook)
        lookAtClock();
    if (running.used.instructions > mostInstructions)
        stop(fmt::format("It ran for more than {} million instructions in one call. Does a loop never end?",
                         mostInstructions / 1'000'000));
    if (running.used.countedTime() > longestCall)
        stop(fmt::format("It ran for more than {} seconds in one call. Does a loop never end?", longestCall.count()));
    if (m_usedInRound.instructions > mostInstructionsInFrame)
        stop(fmt::format("It ran for more than {} million instructions in one frame. Does it keep setting itself off?",
                         mostInstructionsInFrame / 1'000'000));
    if (m_usedInRound.countedTime() > longestFrame)
        stop(fmt::format("It ran for more than {} seconds in one frame. Does it keep setting itself off?",
                         longestFrame.count()));
}

void Sandbox::fail(std::string_view message)
{
    lua_checkstack(m_lua, 1);
    lua_pushlstring(m_lua, message.data(), message.size());
    lua_error(m_lua);
    std::abort();
}

void Sandbox::stop(std::string reason)
{
    if (!isStopped()) {
        m_whyStopped = std::move(reason);
        m_errorLine = line();
        hookEvery(1);
    }
    fail(m_whyStopped);
}

void Sandbox::stopForMemory()
{
    stop(lackOfMemory());
}

void Sandbox::stopForText()
{
    stop(fmt::format("It needs too much memory: a text cannot be longer than {} MB.", longestText >> 20U));
}

std::uint32_t Sandbox::line() const
{
    lua_Debug frame{};
    for (int level = 0; lua_getstack(m_lua, level, &frame) != 0; ++level) {
        if (lua_getinfo(m_lua, "l", &frame) != 0 && frame.currentline > 0)
            return static_cast<std::uint32_t>(frame.currentline);
    }
    return 0;
}

} // namespace cuewire::script

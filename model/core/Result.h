#pragma once

#include <string>
#include <utility>
#include <variant>

namespace cuewire {

/// Why something was not done, in a sentence for the user.
struct Refusal {
    std::string reason;
};

template <class T = std::monostate, class Error = Refusal>
class [[nodiscard]] Result {
public:
    Result() = default;
    Result(T value) : m_outcome(std::move(value)) {}
    Result(Error error) : m_outcome(std::move(error)) {}

    explicit operator bool() const { return m_outcome.index() == 0; }
    T& operator*() { return std::get<0>(m_outcome); }
    const T& operator*() const { return std::get<0>(m_outcome); }
    T* operator->() { return &**this; }
    const T* operator->() const { return &**this; }
    const Error& error() const { return std::get<1>(m_outcome); }

private:
    std::variant<T, Error> m_outcome;
};

} // namespace cuewire

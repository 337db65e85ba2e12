#pragma once

#include "cuewire/core/Data.h"
#include "cuewire/core/Result.h"
#include "cuewire/core/Value.h"
#include "cuewire/schema/Entry.h"

#include <memory>
#include <optional>

namespace cuewire {

struct TypeInfo {
    Type type;
    /// In a variable or a struct's field: "int".
    std::string_view name;
    /// "IntGameEvent".
    std::string_view eventName;
    /// In a sentence: "a whole number".
    std::string_view phrase;
};

std::span<const TypeInfo> allTypes();
const TypeInfo& infoOf(Type type);
/// The types that a variable or a struct's field can have.
std::optional<Type> typeNamed(std::string_view name);
std::optional<Type> typeOfEventNamed(std::string_view eventName);

struct StructField {
    std::string name;
    Type type = Type::Int;
};

/// A type, with its fields if it is a struct.
class ValueType {
public:
    ValueType(Type type = Type::None) : m_type(type) {}
    explicit ValueType(std::vector<StructField> fields);

    Type type() const { return m_type; }
    std::span<const StructField> fields() const;
    const StructField* field(std::string_view name) const;
    std::string phrase() const;

    /// An int fits a float and anything fits `any`. An `any` may fit, which `conform` settles during the run.
    bool accepts(const ValueType& given) const;
    /// Makes the value one of this type where `accepts` allows that; otherwise gives false and leaves it alone.
    bool conform(Value& value) const;
    Value zero() const;

private:
    Type m_type;
    std::shared_ptr<const std::vector<StructField>> m_fields;
};

/// What listeners of an event, a variable or a runtime set receive. Nothing if the asset's type is invalid.
std::optional<ValueType> payloadOf(const Entry& asset);

} // namespace cuewire

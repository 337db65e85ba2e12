#pragma once

#include "cuewire/project/FileSource.h"

namespace cuewire {

inline constexpr std::string_view defaultHandleNamespace = "game";

/// The C++ header with a typed handle for each event and variable, or the errors in those. It reads no other asset.
/// The namespace must pass cpp::isNamespace.
Result<std::string, std::vector<Problem>> handleHeader(const FileSource& source, std::string_view inNamespace);

/// Leaves a file that already has this text untouched, so that nothing is compiled again. Refuses to replace one that
/// is no generated header.
Result<> saveHandleHeader(const std::filesystem::path& file, const std::string& text);

} // namespace cuewire

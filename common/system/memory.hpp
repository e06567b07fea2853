#pragma once

#include <cstddef>
#include <filesystem>

namespace hanji {

/// The least of the machine's memory, the limits of this process's cgroup and those above it, and
/// half of any limit on its address space. The system's files are looked for under `root`.
std::size_t memory_available(const std::filesystem::path& root = "/");

/// What this process has resident.
std::size_t memory_in_use();

/// Has large blocks go back to the system as soon as they are freed. Call it before any thread
/// starts.
void keep_little_free_memory();

/// Returns the heap's free pages to the system. It takes a while after much has been freed.
void give_back_free_memory();

}  // namespace hanji

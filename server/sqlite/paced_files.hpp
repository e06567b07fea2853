#pragma once

namespace hanji::server {

/// The name of a VFS that is SQLite's own, but syncs a file after every 2 MiB. A sync waits for all
/// that the disk has been given, so one large write would otherwise hold up every other room.
const char* paced_files();

}  // namespace hanji::server

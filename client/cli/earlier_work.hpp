#pragma once

#include "client/embed/rooms.hpp"
#include "client/net/unsent_file.hpp"

namespace hanji::cli {

/// What one person's earlier editors have left in this machine's files, for one room. It asks on
/// the terminal what to do with their unsent edits, so use it before the screen opens.
class EarlierWork {
public:
    /// `title` names the room in questions, and the pictures that are kept.
    EarlierWork(const RoomPlace& place, const std::string& name, std::string title);

    /// Has the new session keep its own edits, and check that the room still has the earlier ones.
    void prepare(ClientOptions& options) const;
    /// Offers to apply the edits that the room lacks, or to keep them as a picture.
    Result<> offer_in(JoinedRoom& room) const;
    /// The same for a room that cannot be joined, where only a picture is left.
    Result<> offer_without_room(const Error& cause) const;

private:
    Result<> offer(const LeftoverFile& left, JoinedRoom& room) const;
    Result<> offer_picture(const LeftoverFile& left, const Error& cause, const Canvas& under) const;
    /// Carries out the answers that need no room.
    Result<> keep_or_discard(char answer, const LeftoverFile& left, const Canvas& under) const;

    std::string place_;
    bool is_on_server_;
    bool is_new_file_;
    std::string name_;
    std::string title_;
    std::vector<LeftoverFile> found_;
};

}  // namespace hanji::cli

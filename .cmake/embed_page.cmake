# cmake -DFILES=... -DOUTPUT=... -P embed_page.cmake writes the source of hanji::web::page_files().

set(rows "")
foreach(file IN LISTS FILES)
    get_filename_component(name ${file} NAME)
    file(READ ${file} content)
    string(APPEND rows "        {\"${name}\", R\"hanji_page(${content})hanji_page\"},\n")
endforeach()

file(WRITE ${OUTPUT} "#include \"client/web/page_files.hpp\"

std::span<const hanji::web::PageFile> hanji::web::page_files() {
    static constexpr PageFile files[] = {
${rows}    };
    return files;
}
")

#include "base/file_format.hpp"

#include <algorithm>
#include <array>
#include <filesystem>

#include "base/text.hpp"

namespace saltation {
namespace {

constexpr auto formats = std::to_array<FileFormat>({
    {"compressed with gzip", "\x1f\x8b", "", "gunzip"},
    {"compressed with bzip2", "BZh", "", "bunzip2"},
    {"compressed with xz", "\xfd\x37zXZ", "", "unxz"},
    {"compressed with Zstandard", "\x28\xb5\x2f\xfd", "", "unzstd"},
    {"a 7-Zip archive", "7z\xbc\xaf", "", "7z x"},
    {"a RAR archive", "Rar!", "", "unrar x"},
    {"a pointer of Git LFS", "version https://git-lfs", "", "git lfs pull"},
    {"a zip archive", "", ".zip", "unzip"},
    {"a zip archive, such as a workbook or a 3MF model", "PK\3\4"},
    {"a Microsoft compound file, such as a workbook or a CAD part", "\xd0\xcf\x11\xe0"},
    {"an HDF5 file", "\x89HDF"},
    {"a PDF document", "%PDF"},
    {"a web page", "<!DOCTYPE html"},
    {"an XML document, such as an AMF, COLLADA or VTK mesh", "<?xml"},
    {"a 3MF model", "", ".3mf"},
    {"a PLY mesh", "ply", ".ply"},
    {"an OFF mesh", "OFF", ".off"},
    {"a glTF scene", "glTF", ".gltf .glb"},
    {"an FBX scene", "Kaydara FBX", ".fbx"},
    {"a VRML scene", "#VRML", ".wrl .vrml"},
    {"an X3D scene", "", ".x3d"},
    {"an AMF mesh", "", ".amf"},
    {"a COLLADA scene", "", ".dae"},
    {"a 3D Studio scene", "", ".3ds"},
    {"a Blender scene", "BLENDER", ".blend"},
    {"a VTK file", "# vtk DataFile", ".vtk .vtkhdf"},
    {"a VTK file", "<VTKFile", ".vtp .vtu"},
    {"a Gmsh mesh", "$MeshFormat"},
    {"a Gmsh or Fluent mesh", "", ".msh"},
    {"an Abaqus deck", "*Heading", ".inp"},
    {"a Nastran deck", "", ".nas .bdf"},
    {"a STEP model", "ISO-10303-21", ".step .stp"},
    {"an IGES model", "", ".iges .igs"},
    {"a Parasolid model", "**ABCDEFGHIJ", ".x_t .x_b"},
    {"an ACIS model", "", ".sat .sab"},
    {"a Rhino model", "3D Geometry File Format", ".3dm"},
    {"an AutoCAD drawing", "AC10", ".dwg .dxf"},
    {"a FreeCAD document", "", ".fcstd"},
    {"a SolidWorks model", "", ".sldprt .sldasm"},
    {"an Autodesk model", "", ".ipt .iam .f3d"},
    {"a CATIA model", "", ".catpart .catproduct"},
});

template <class Test>
std::optional<FileFormat> first_format(Test test) {
  const auto* found = std::ranges::find_if(formats, test);
  return found == formats.end() ? std::nullopt : std::optional(*found);
}

}  // namespace

std::optional<FileFormat> format_by_signature(std::string_view head) {
  return first_format([&](const FileFormat& format) {
    return !format.signature.empty() && head.starts_with(format.signature);
  });
}

std::optional<FileFormat> format_by_extension(std::string_view file_name) {
  const std::string extension = lower_case(std::filesystem::path(file_name).extension().string());
  return first_format([&](const FileFormat& format) {
    return contains(split_words(format.extensions), extension);
  });
}

bool is_binary(std::string_view head) {
  return std::ranges::any_of(head, [](unsigned char byte) { return byte < '\t'; });
}

}  // namespace saltation

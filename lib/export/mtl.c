#include "export/mtl.h"

#include "base/hash.h"
#include "base/number.h"
#include "base/text.h"
#include "platform/files.h"

#define MAX_OBJ_NAME_LENGTH 200

/* Returns whether a code point may appear in a name. Readers split names at any Unicode space,
 * and some treat # as a comment, a backslash as a line continuation, or % as a URL escape. */
static bool is_safe_in_name(uint32_t code_point) {
    if (code_point < 0x80)
        return code_point > ' ' && code_point < 0x7f && !strchr("#\\%\"/", (int)code_point);
    /* These are the controls and spaces up to U+00A0, the Ogham space, the General Punctuation
     * block, the ideographic space and the BOM. */
    return code_point > 0xa0 && code_point != 0x1680 &&
           !(code_point >= 0x2000 && code_point <= 0x206f) && code_point != 0x3000 &&
           code_point != 0xfeff;
}

/* `unsafe` lists further characters to replace. */
static ObjName sanitize_name(const char *name, size_t length, const char *unsafe) {
    ObjName result = {""};
    size_t written = 0, consumed = 0;
    while (consumed < length && written < MAX_OBJ_NAME_LENGTH) {
        uint32_t code_point;
        size_t size = sward_utf8_read(name + consumed, &code_point);
        bool is_kept = size > 0 && is_safe_in_name(code_point) && !strchr(unsafe, name[consumed]);
        memcpy(result.text + written, is_kept ? name + consumed : "_", is_kept ? size : 1);
        written += is_kept ? size : 1;
        consumed += max_size(size, 1);
    }
    if (written != length || memcmp(result.text, name, written) != 0)
        snprintf(result.text + written, sizeof result.text - written, "-%06lx",
                 (unsigned long)(hash_bytes(0, name, length) & 0xffffff));
    return result;
}

ObjName sward_obj_sanitize_name(const char *name, size_t length) {
    return sanitize_name(name, length, "");
}

void sward_mtl_write_name(sward_writer *writer, const ExportMaterial *material,
                          const ObjName *owner) {
    if (material->owner) {
        sward_write_text(writer, owner->text);
        sward_write_char(writer, '_');
        sward_write_text(writer, material->section);
    }
    if (material->fire) {
        sward_write_text(writer, material->owner ? "_" : "");
        sward_write_text(writer, material->fire);
    }
    sward_write_char(writer, '\n');
}

typedef struct MtlWriter {
    const ExportScene *scene;
    Memory *memory;
    WriterList *writers;
    sward_error *error;
    const char *path;        /* of the OBJ file */
    size_t directory_length; /* of that path */
    ObjName stem;            /* its name without .obj, sanitised because readers split at spaces */
} MtlWriter;

/* Returns a texture's file name without .png: the OBJ's, then in a world the species', and then the
 * section's. */
static ObjName texture_stem(const MtlWriter *mtl, const ExportTexture *texture,
                            const char *suffix) {
    char name[3 * sizeof(ObjName)];
    bool is_world = mtl->scene->world != NULL;
    ObjName owner = sward_obj_sanitize_name(texture->owner, strlen(texture->owner));
    snprintf(name, sizeof name, "%s_%s%s%s%s", mtl->stem.text, is_world ? owner.text : "",
             is_world ? "_" : "", texture->section, suffix);
    /* Windows forbids these in a file's name, and MTL takes a leading hyphen for an option. */
    return sanitize_name(name, strlen(name), name[0] == '-' ? ":*?<>|-" : ":*?<>|");
}

static void write_color(sward_writer *writer, const char *keyword, const float color[3]) {
    sward_write_text(writer, keyword);
    for (size_t channel = 0; channel < 3; channel++)
        sward_write_format(writer, " %s", NUMBER((double)round_to_int(color[channel] * 1e4) / 1e4));
    sward_write_char(writer, '\n');
}

/* Writes a material's diffuse colour (Kd), specular colour (Ks), opacity (d), lighting model
 * (illum 2, with highlights) and emission (Ke). Importers recover the roughness by inverting the
 * specular exponent, Ns = 1000 (1 - roughness)^2. */
static void write_mtl_material(const MtlWriter *mtl, sward_writer *writer,
                               const ExportMaterial *material) {
    const char *owner = material->owner ? material->owner : "";
    ObjName sanitized = sward_obj_sanitize_name(owner, strlen(owner));
    sward_write_text(writer, "\nnewmtl ");
    sward_mtl_write_name(writer, material, &sanitized);
    write_color(writer, "Kd", material->color);
    double smoothness = 1 - (double)material->roughness;
    sward_write_format(writer, "Ks 0.2 0.2 0.2\nNs %d\nd 1\nillum 2\n",
                       (int)round_to_int(1000 * smoothness * smoothness));
    if (material->emission[0] > 0)
        write_color(writer, "Ke", material->emission);

    /* Some readers ignore Kd if there is a map_Kd, so a burning card has its outline alone. */
    const ExportTexture *texture = texture_of(mtl->scene, material);
    if (texture && !material->fire)
        sward_write_format(writer, "map_Kd %s.png\n", texture_stem(mtl, texture, "").text);
    if (texture && texture->is_alpha_tested)
        sward_write_format(writer, "map_d %s.png\n", texture_stem(mtl, texture, "_mask").text);
}

static sward_status open_beside_obj(const MtlWriter *mtl, ObjName stem, const char *extension,
                                    sward_writer **writer) {
    size_t size = mtl->directory_length + strlen(stem.text) + strlen(extension) + 1;
    if (!RESERVE(mtl->memory, mtl->writers, mtl->writers->count + 1))
        return NO_MEMORY(mtl->error);
    char *path = sward_allocate(mtl->memory, size, 1);
    if (!path)
        return NO_MEMORY(mtl->error);
    snprintf(path, size, "%.*s%s%s", (int)mtl->directory_length, mtl->path, stem.text, extension);
    sward_status status = sward_writer_open_in(mtl->scene->desc->storage, path, &mtl->memory->host,
                                               writer, mtl->error);
    mtl->writers->items[mtl->writers->count++] = *writer;
    sward_release(mtl->memory, path);
    return status;
}

static sward_status write_texture_file(const MtlWriter *mtl, ObjName stem, const ByteArray *png) {
    sward_writer *writer = NULL;
    TRY(open_beside_obj(mtl, stem, ".png", &writer));
    sward_write(writer, png->items, png->count);
    return sward_writer_end(writer, mtl->error);
}

sward_status sward_mtl_write(const ExportScene *scene, sward_writer *obj, Memory *memory,
                             WriterList *writers, sward_error *error) {
    /* A writer to a storage has the normalized path, whose separators are all slashes. */
    const char *path = scene->desc->storage ? obj->path : scene->desc->path;
    size_t end = strlen(path) - strlen(".obj"), start = end;
    while (start > 0 && !is_path_separator(path[start - 1]))
        start--;
    MtlWriter mtl = {scene,
                     memory,
                     writers,
                     error,
                     path,
                     start,
                     sward_obj_sanitize_name(path + start, end - start)};

    for (size_t i = 0; i < scene->textures.count; i++) {
        const ExportTexture *texture = &scene->textures.items[i];
        TRY(write_texture_file(&mtl, texture_stem(&mtl, texture, ""), &texture->png));
        if (texture->is_alpha_tested)
            TRY(write_texture_file(&mtl, texture_stem(&mtl, texture, "_mask"), &texture->mask_png));
    }
    sward_writer *writer = NULL;
    TRY(open_beside_obj(&mtl, mtl.stem, ".mtl", &writer));
    sward_write_format(obj, "mtllib %s.mtl\n", mtl.stem.text);
    sward_write_text(writer, "# Colours are in linear light.\n");
    for (size_t i = 0; i < scene->materials.count; i++)
        write_mtl_material(&mtl, writer, &scene->materials.items[i]);
    return SWARD_OK;
}

using System.Runtime.InteropServices;
using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

[StructLayout(LayoutKind.Auto)]
public unsafe partial struct SwardMesh
{
    /// <summary>The texture of each section, which is null if it has none.</summary>
    public SectionTexture?[]? Textures { get; private set; }

    /// <summary>Generates a plant's mesh, in managed arrays.</summary>
    public static SwardMesh Create(MeshDesc desc, DetailDesc? detail = null)
    {
        using var scratch = Scratch.Rent();
        sward_mesh_desc nativeDesc = Require.NotNull(desc, nameof(desc)).Pack(scratch);
        sward_detail_desc nativeDetail = detail?.Pack(scratch) ?? DetailDesc.Blank();
        sward_mesh* mesh;
        sward_error error;
        SwardException.Check(sward_mesh_create(&nativeDesc, &nativeDetail, &mesh, &error), &error);
        try
        {
            var textures = new SectionTexture?[(int)mesh->section_count];
            for (int i = 0; i < textures.Length; i++)
            {
                sward_section_texture* texture = sward_mesh_texture(mesh, (nuint)i);
                textures[i] = texture == null ? null : new SectionTexture(*texture);
            }
            return new SwardMesh(*mesh) { Textures = textures };
        }
        finally
        {
            sward_mesh_destroy(mesh);
        }
    }
}

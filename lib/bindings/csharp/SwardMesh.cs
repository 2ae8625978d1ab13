using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

public unsafe partial struct SwardMesh
{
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
            return new SwardMesh(*mesh);
        }
        finally
        {
            sward_mesh_destroy(mesh);
        }
    }
}

using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

public sealed unsafe partial class SpeciesDesc
{
    /// <summary>Returns the parameters of a built-in species, as a start for your own.</summary>
    public static SpeciesDesc Base(string builtin)
    {
        using var scratch = Scratch.Rent();
        sward_species_desc native = Blank();
        sward_error error;
        byte* text = scratch.Copy(Require.NotNull(builtin, nameof(builtin)));
        SwardException.Check(sward_species_base(&native, text, &error), &error);
        return new SpeciesDesc(native);
    }
}

public sealed unsafe partial class MeshDesc
{
    /// <summary>Returns a preset, such as "conifer" or the name of a built-in species.</summary>
    public static MeshDesc Preset(string name)
    {
        using var scratch = Scratch.Rent();
        sward_mesh_desc native = Blank();
        sward_error error;
        byte* text = scratch.Copy(Require.NotNull(name, nameof(name)));
        SwardException.Check(sward_mesh_preset(&native, text, &error), &error);
        return new MeshDesc(native);
    }
}

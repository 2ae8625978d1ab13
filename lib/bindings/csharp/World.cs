using System;
using Sward.Native;
using static Sward.Native.NativeMethods;

namespace Sward;

// The calls that share memory with the host. The others are generated.
public sealed unsafe partial class World
{
    /// <summary>The events of the latest step, for <c>foreach</c>.</summary>
    public EventEnumerator Events => new(this);

    /// <summary>
    /// Gives a column, such as "plants.bend_x", with no copy. The span points into the world, so do
    /// not use it once the world has changed or has been disposed.
    /// </summary>
    public ReadOnlySpan<T> Column<T>(string name) where T : unmanaged
    {
        using var scratch = Scratch.Rent();
        sward_column column;
        sward_error error;
        byte* text = scratch.Copy(Require.NotNull(name, nameof(name)));
        SwardException.Check(sward_column_find(ConstPointer, text, &column, &error), &error);
        Type type = TypeOf(column.type);
        if (typeof(T) != type)
            throw new ArgumentException($"The column {name} holds {type.Name}, not {typeof(T).Name}.");
        return new ReadOnlySpan<T>(column.data, Copies.Index(column.count));
    }

    /// <summary>Returns a save of the current state, which <see cref="Restore"/> takes.</summary>
    public byte[] Save(SaveLabel? label = null)
    {
        var save = new byte[SaveSize];
        Save(save, label);
        return save;
    }

    /// <summary>
    /// Writes the selected plants to <paramref name="instances"/>, at the offsets that
    /// <paramref name="desc"/> gives. Returns how many are selected, which may be more than fit.
    /// </summary>
    public int FillInstances<T>(InstancesDesc desc, Span<T> instances) where T : unmanaged
    {
        using var scratch = Scratch.Rent();
        sward_instances_desc native = Require.NotNull(desc, nameof(desc)).Pack(scratch);
        fixed (T* buffer = instances)
        {
            native.buffer = buffer;
            native.stride = (nuint)sizeof(T);
            native.capacity = (nuint)instances.Length;
            nuint count;
            sward_error error;
            SwardException.Check(sward_instances_fill(Pointer, &native, &count, &error), &error);
            return Copies.Index(count);
        }
    }

    /// <summary>Writes a top-down texture to <paramref name="texels"/>, row by row from the north.</summary>
    public void FillTexture<T>(TextureDesc desc, Span<T> texels) where T : unmanaged
    {
        using var scratch = Scratch.Rent();
        sward_texture_desc native = Require.NotNull(desc, nameof(desc)).Pack(scratch);
        Require.Room(texels.Length, (long)native.width * native.height, nameof(texels));
        fixed (T* buffer = texels)
        {
            native.buffer = buffer;
            native.stride = (nuint)sizeof(T);
            sward_error error;
            SwardException.Check(sward_texture_fill(Pointer, &native, &error), &error);
        }
    }

    private static Type TypeOf(SwardType type) => type switch
    {
        SwardType.Uint8 => typeof(byte),
        SwardType.Int32 => typeof(int),
        SwardType.Uint32 => typeof(uint),
        SwardType.Uint64 => typeof(ulong),
        SwardType.Float32 => typeof(float),
        SwardType.Float64 => typeof(double),
        _ => throw new ArgumentOutOfRangeException(nameof(type)),
    };
}

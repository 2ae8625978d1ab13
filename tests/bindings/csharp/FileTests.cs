using System.IO;
using System.Text;
using Sward;
using static Host.Check;

namespace Host
{
    static class FileTests
    {
        const string Garden = "{'plants': [{'species': 'tree', 'file': 'bäume.csv'}]}";
        static readonly byte[] Trees = Encoding.UTF8.GetBytes("x,z\n3,4\n5,6\n");

        public static void AnInputLogReplaysFromMemory()
        {
            using var storage = new Storage();
            using World world = Field(), copy = World.Create(new WorldDesc());
            world.StartInputs(LogStart.FromState);
            HashAfter(world, 5);
            world.AddExplosion(new ExplosionDesc { Position = new(20, Constants.OnGround, 20) });
            ulong hash = HashAfter(world, 15);
            world.WriteInputs("bug.inputs", storage);
            That(storage.Get("bug.inputs").Bytes.Length > 0 && !File.Exists("bug.inputs"));

            using var replay = Replay.Load("bug.inputs", storage);
            for (replay.Begin(copy); copy.Frame < replay.End.Frame; copy.Step())
                replay.Apply(copy);
            Equal(hash, copy.Hash());
        }

        public static void ASceneReadsItsFilesFromMemoryOrFromTheHost()
        {
            using Storage memory = new(), assets = new(path => path == "bäume.csv" ? Trees : throw new IOException("not packed"));
            memory.Put("bäume.csv", Trees);
            System.GC.Collect();
            foreach (Storage storage in new[] { memory, assets })
            {
                using World world = WorldOf(Garden, storage);
                Equal(2, world.Column<float>("plants.x").Length);
            }
            Throws<SwardException>(() => WorldOf(Garden.Replace("bäume", "other"), assets), "not packed");
        }

        public static void TheHostDecodesImages()
        {
            using var storage = new Storage();
            storage.Put("hill.png", new byte[] { 137, 80, 78, 71, 13, 10, 26, 10, 255 });
            var desc = new SceneDesc
            {
                Text = "{\"terrain\": {\"file\": \"hill.png\", \"height\": 8}}", Storage = storage,
                DecodeImage = file => new SwardImage { Columns = 2, Rows = 2, Samples = new byte[] { 0, 0, 0, file[8] } },
            };
            using var scene = Scene.Load(desc);
            using World world = scene.CreateWorld();
            Equal(8, world.GroundAt(new(100, 100)));

            desc.DecodeImage = file => new SwardImage { Columns = 9, Rows = 9, Samples = new byte[4] };
            Throws<SwardException>(() => Scene.Load(desc), "has 4 values, but must have 81");
            desc.DecodeImage = file => new SwardImage { Columns = 9, Rows = 9 };
            Throws<SwardException>(() => Scene.Load(desc), "hill.png");
        }
    }
}
